package deploy

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/aws/aws-lambda-go/events"

	"dqs/shared/kb"
)

func TestEventsNameTheSampleFiles(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(root, "events", "*.json"))
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]bool{}
	for _, path := range paths {
		var event struct {
			events.S3Event
			Bucket, Key string
		}
		if err := json.Unmarshal(read(t, "events/"+filepath.Base(path)), &event); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		check := func(bucket, key string) {
			sample := filepath.Join(root, "events", "bucket", key)
			if _, err := os.Stat(sample); err != nil || bucket != "dqs-drop" {
				t.Errorf("%s names s3://%s/%s, which is no sample file", path, bucket, key)
			}
			named[sample] = true
		}
		if event.Key != "" {
			check(event.Bucket, event.Key)
		}
		for _, record := range event.Records {
			if record.EventSource != "" { // or else it is one to be cleansed
				check(record.S3.Bucket.Name, record.S3.Object.URLDecodedKey)
			}
		}
	}
	err = filepath.WalkDir(filepath.Join(root, "events", "bucket"), func(sample string, _ os.DirEntry, err error) error {
		// Trying a sample leaves its rejects beside it.
		rejects, _ := filepath.Match("*.rejected-*", filepath.Base(sample))
		if filepath.Ext(sample) == ".csv" && !rejects && !named[sample] {
			t.Errorf("no event names %s", sample)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// The state machine refuses a result that lacks a field.
func TestSampleResultsHaveEveryFieldOfAResult(t *testing.T) {
	for _, name := range []string{"events/publish-import-result.json", "events/workflow-import-result.json"} {
		var result kb.Result
		sample := read(t, name)
		if err := json.Unmarshal(sample, &result); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if want, err := json.MarshalIndent(result, "", "  "); err != nil || string(want)+"\n" != string(sample) {
			t.Errorf("%s should read (%v):\n%s", name, err, want)
		}
	}
}
