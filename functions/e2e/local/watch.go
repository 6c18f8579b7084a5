package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"dqs/functions/e2e/stack"
	"dqs/shared/kb"
)

const starterSettings = "create: true\non_error: redirect\n"

// watcher does what S3's trigger does on AWS, and says what came of it.
type watcher struct {
	*stack.Deployment
	s3URL     string
	delivered map[string]bool // by version id
}

func (w watcher) watch(ctx context.Context) error {
	for ; ctx.Err() == nil; time.Sleep(500 * time.Millisecond) {
		if err := w.takeSnapshots(ctx); err != nil { // of what the console has published
			fmt.Println("  fault:", err)
		}
		objects, err := w.Drop.Versions(ctx, "incoming/")
		if err != nil {
			return err
		}
		for _, object := range objects {
			if w.delivered[object.VersionID] {
				continue
			}
			w.delivered[object.VersionID] = true
			fmt.Printf("\n%s\n", object.Key)
			if err := w.deliver(ctx, object); err != nil {
				fmt.Println("  fault:", err)
			}
		}
	}
	return nil
}

func (w watcher) deliver(ctx context.Context, object stack.Object) error {
	if err := w.ensureSettings(ctx, strings.Split(object.Key, "/")[1]); err != nil {
		return err
	}
	earlier := len(w.Workflow.Started())
	answer, err := w.Import.Invoke(ctx, stack.Notification(object))
	if err != nil {
		return err
	}
	var response struct{ Results []kb.Result }
	if err := json.Unmarshal(answer, &response); err != nil {
		return err
	}
	if len(response.Results) == 0 {
		fmt.Println("  passed over: a lock file or a dot-file")
		return nil
	}
	result := response.Results[0]
	fmt.Printf("  import %s: %s; %d rows read, %d applied, %d unchanged, %d rejected\n",
		result.ImportID, result.Outcome,
		result.Rows.Read, result.Rows.Applied, result.Rows.Unchanged, result.Rows.Rejected)
	if err := w.followExecutions(ctx, earlier); err != nil {
		return err
	}
	messages, err := w.Topic.Receive(ctx)
	if err != nil {
		return err
	}
	for _, message := range messages {
		fmt.Printf("  message (%s): %s\n",
			message.Attributes["event"].Value, strings.ReplaceAll(message.Text, "\n", "\n    "))
	}
	return w.printFiles(ctx, result.ImportID)
}

// followExecutions skips the earlier executions and waits for the rest, including the
// executions for the snapshots that they ask for.
func (w watcher) followExecutions(ctx context.Context, earlier int) error {
	for next := earlier; next < len(w.Workflow.Started()); next++ {
		execution, err := w.Workflow.Await(ctx, w.Workflow.Started()[next])
		if err != nil {
			return err
		}
		fmt.Println("  workflow:", strings.Join(execution.States, " → "))
		if err := w.takeSnapshots(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (w watcher) takeSnapshots(ctx context.Context) error {
	for _, event := range w.Snapshot.TakeQueued() {
		if _, err := w.Snapshot.Invoke(ctx, event); err != nil {
			return err
		}
	}
	return nil
}

// ensureSettings spares a first-time user the failure for an unknown knowledge base.
func (w watcher) ensureSettings(ctx context.Context, knowledgeBase string) error {
	files, err := w.Drop.Versions(ctx, "config/")
	if err != nil || slices.ContainsFunc(files, func(file stack.Object) bool {
		return kb.SameName(strings.TrimSuffix(path.Base(file.Key), path.Ext(file.Key)), knowledgeBase)
	}) {
		return err
	}
	key := "config/" + knowledgeBase + ".yaml"
	fmt.Printf("  there was no %s, so it is now %q\n", key, starterSettings)
	_, err = w.Drop.Put(ctx, key, []byte(starterSettings))
	return err
}

func (w watcher) printFiles(ctx context.Context, importID string) error {
	files, err := w.Results.Versions(ctx, "")
	printed := map[string]bool{}
	for _, file := range files {
		if strings.Contains(file.Key, importID) && !printed[file.Key] {
			printed[file.Key] = true
			fmt.Printf("  curl %s%s\n", w.s3URL, (&url.URL{Path: "/" + file.Bucket + "/" + file.Key}).EscapedPath())
		}
	}
	return err
}
