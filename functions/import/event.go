package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"log/slog"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"dqs/functions/internal/fault"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/shared/importer"
	"dqs/shared/kb"
)

const dropFolder = "incoming/"

// drop is one file to import, from a notification's record or a direct call.
type drop struct {
	object        objects.Object
	knowledgeBase string
	domain        string
	folderMode    kb.Mode
	settings      kb.Settings     // a direct call's own
	event         *importer.Event // nil for a direct call
	actor         string
	invalid       error  // a kb.Problem
	mistake       string // a direct call whose settings could not be read
}

// parseEvent returns a notification's drops, or the one of a direct call.
func parseEvent(log *slog.Logger, raw json.RawMessage) (drops []drop, direct bool, err error) {
	var shape struct {
		Records     json.RawMessage
		Event       string
		Bucket, Key string
	}
	err = json.Unmarshal(raw, &shape)
	switch {
	case err != nil:
	case shape.Event == "s3:TestEvent":
		return nil, false, nil
	case shape.Records != nil:
		var notification events.S3Event
		if err = json.Unmarshal(raw, &notification); err == nil {
			drops, err = notified(log, notification)
			return drops, false, err
		}
	case shape.Bucket != "" && shape.Key != "":
		return []drop{called(objects.Object{Bucket: shape.Bucket, Key: shape.Key}, raw)}, true, nil
	}
	return nil, false, fault.InvalidEvent.Errorf(
		`the event must be an S3 notification, or {"bucket", "key"} with optional settings: %w`,
		cmp.Or(err, errors.New("it is neither")))
}

func notified(log *slog.Logger, notification events.S3Event) (drops []drop, err error) {
	for _, record := range notification.Records {
		object := objects.Object{
			Bucket: record.S3.Bucket.Name, Key: record.S3.Object.URLDecodedKey, VersionID: record.S3.Object.VersionID,
		}
		if object.Bucket == "" || object.Key == "" {
			return nil, fault.InvalidEvent.Errorf(
				"a record names no S3 object: the bucket must notify this function directly")
		}
		if why := whyPassedOver(record.EventName, object.Key); why != "" {
			log.Info("passed over "+why, "source", object.URL())
			continue
		}
		d := drop{object: object, actor: cmp.Or(record.PrincipalID.PrincipalID, "S3")}
		d.event = &importer.Event{Time: cmp.Or(record.EventTime, time.Now()), Sequencer: record.S3.Object.Sequencer}
		d.readKey()
		drops = append(drops, d)
	}
	return drops, nil
}

func whyPassedOver(eventName, key string) string {
	switch name := path.Base(key); {
	case eventName != "" && !strings.Contains(eventName, "ObjectCreated"):
		return "an event that created no object"
	case !strings.HasPrefix(key, dropFolder):
		return "an object outside " + dropFolder
	case strings.HasSuffix(key, "/") || strings.HasSuffix(key, "_$folder$"):
		return "a folder marker"
	case strings.HasPrefix(name, "~$"):
		return "Excel's lock file"
	case strings.HasPrefix(name, "."):
		return "a dot-file"
	}
	return ""
}

// readKey takes the names from incoming/<kb>/<domain>/[<mode>/]<file>. The
// mode's folder must be spelled exactly, because IAM policies go by it, and
// because remvoe/ must not add.
func (d *drop) readKey() {
	rest, dropped := strings.CutPrefix(d.object.Key, dropFolder)
	folders := strings.Split(rest, "/")
	if folders = folders[:len(folders)-1]; !dropped {
		folders = nil
	}
	if len(folders) > 0 {
		d.knowledgeBase = folders[0]
	}
	if len(folders) > 1 {
		d.domain = folders[1]
	}
	if len(folders) == 3 && slices.Contains([]kb.Mode{kb.Update, kb.Remove, kb.Replace}, kb.Mode(folders[2])) {
		d.folderMode = kb.Mode(folders[2])
	} else if len(folders) != 2 {
		d.invalid = kb.WithReason("bad-request", kb.Problemf(kb.BadSettings,
			"drop the file in incoming/<knowledge base>/<domain>/, or in update/, "+
				"remove/ or replace/ below that; a direct call may name knowledgeBase and domain instead"))
	}
}

type directCall struct {
	kb.Settings
	Bucket        string `json:"bucket"`
	Key           string `json:"key"`
	VersionID     string `json:"version_id"`
	KnowledgeBase string `json:"knowledge_base"`
	Domain        string `json:"domain"`
}

var wordBoundary = regexp.MustCompile(`([a-z])-?([A-Z])|([a-z])-([a-z])`)

func called(object objects.Object, raw json.RawMessage) drop {
	d := drop{object: object, actor: "a direct call"}
	d.readKey()
	// Keys are spelled as in the settings file (on_error) or as in the event (onError).
	var given map[string]json.RawMessage
	_ = json.Unmarshal(raw, &given) // parseEvent has seen that it is an object
	renamed := make(map[string]json.RawMessage, len(given))
	for key, value := range given {
		renamed[strings.ToLower(wordBoundary.ReplaceAllString(key, "$1${3}_$2$4"))] = value
	}
	raw, _ = json.Marshal(renamed) // its values were parsed just now
	call, err := invocation.DecodeStrictly[directCall](raw)
	if call.KnowledgeBase != "" && call.Domain != "" {
		d.invalid = nil
	}
	d.object.VersionID, d.settings = call.VersionID, call.Settings
	d.knowledgeBase, d.domain = cmp.Or(call.KnowledgeBase, d.knowledgeBase), cmp.Or(call.Domain, d.domain)
	if err == nil && len(renamed) < len(given) {
		err = errors.New("a key is given in two spellings")
	}
	if err != nil {
		// Keeping the mistake gives the call its own id, so that it is not a repeat of the
		// same call without the mistake.
		d.mistake, d.settings = string(raw), kb.Settings{DryRun: call.DryRun}
		d.invalid = kb.WithReason("bad-request", kb.Problemf(kb.BadSettings,
			"the call's settings: %.300s", strings.TrimPrefix(err.Error(), "json: ")))
	}
	return d
}
