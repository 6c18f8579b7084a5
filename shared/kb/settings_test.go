package kb

import (
	"bytes"
	"encoding/json"
	"testing"
)

func throughJSON(t *testing.T, settings Settings) Settings {
	t.Helper()
	// Events embed the settings, and refuse unknown keys.
	type event struct {
		Settings
		Bucket string `json:"bucket"`
	}
	encoded, err := json.Marshal(event{settings, "drop"})
	if err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	var decoded event
	if err := decoder.Decode(&decoded); err != nil || decoded.Bucket != "drop" {
		t.Fatalf("%s became %+v: %v", encoded, decoded, err)
	}
	return decoded.Settings
}

func TestBeingListedIsToldFromCreateThroughLayersAndJSON(t *testing.T) {
	const listed = "domains: {City: {}}"
	for _, c := range []struct {
		file                string
		above, below        *bool // create, in the layers around the file's
		creates, setsCreate bool
	}{
		{file: listed, creates: true},
		{file: "create: false\n" + listed, creates: true},
		{file: listed, below: new(true), creates: true},
		{file: listed, above: new(true), creates: true, setsCreate: true},
		{file: listed, above: new(false)},
		{file: "create: true\n" + listed, creates: true, setsCreate: true},
		{file: "domains: {City: {create: true}}", creates: true, setsCreate: true},
		{file: "domains: {City: {create: false}}"},
		{file: "domains: {Other: {}}"},
	} {
		config, err := ParseConfig("geo.yaml", []byte(c.file))
		if err != nil {
			t.Fatal(err)
		}
		layered := Settings{Create: c.above}.Over(config.For("City")).Over(Settings{Create: c.below})
		for when, s := range map[string]Settings{"before": layered, "after": throughJSON(t, layered)} {
			if On(s.Create) != c.creates || s.SetsCreate() != c.setsCreate {
				t.Errorf("%+v, %s JSON: creates %t, sets create %t", c, when, On(s.Create), s.SetsCreate())
			}
		}
	}
}

func TestASettingsFileCannotSayThatCreateIsImplied(t *testing.T) {
	for _, key := range []string{"create_implied", "createimplied"} {
		if _, err := ParseConfig("geo.yaml", []byte(key+": true")); AsProblem(err) == nil {
			t.Errorf("%s: got %v, want an unknown key", key, err)
		}
	}
}
