//go:build browser

package browser

import (
	"database/sql"
	"fmt"
	"strings"
	"testing"

	"dqs/shared/testkit"
	"dqs/shared/testkit/browser"
)

func TestReviewingPublishingAndDiscarding(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		s.load("City", cities)
		s.load("City", "Value,Type\nBonn,1\nHof,0\n", "--mode", "update", "--publish", "never")
		many := "Value\n"
		for i := range 70 {
			many += fmt.Sprintf("Land %02d\n", i)
		}
		s.load("Country", many)
		b := s.steward("Geo", "Review")
		b.Sees("Bonn Correct Error", "Hof Not there Correct", "Land 47", "Needs review", "Waiting")
		b.Follow("Next page")
		b.Sees("Land 48", "Land 69")
		b.Follow("City 6 → 7")
		b.Misses("Land 00")

		b.Follow("Standard input") // the newest import
		b.Sees("Added 70")
		b.Follow("Discard…")
		b.Sees("Discard 1 import or edit?", "70 added", "cannot be brought back")
		b.Follow("Discard")
		b.Fill("Note for the history", "Bonn is misspelt")
		b.Follow("Publish the draft")
		s.has("City", "Bonn,1, Cologne,2,Köln Hof,0, Köln,0, New York,0, NYC,2,New York Ulm,0,")
		s.has("Country", "")
		if history := s.dqs("", "history"); !strings.Contains(history, "Bonn is misspelt") {
			t.Error(history)
		}

		s.load("City", "Value\nJena\n", "--publish", "never")
		b.Follow("Review", "Discard the draft…", "Discard")
		b.Sees("The changes are discarded", "Nothing is waiting")
	})
}

func TestLookingBackAndRollingBack(t *testing.T) {
	onEachStore(t, func(_ *testing.T, s *site) {
		s.load("City", "Value\nBonn\n")
		s.load("City", "Value\nHof\n")
		s.dqs("", "value", "rename", "Bonn", "Beuel", "--domain", "City", "--note", "by request")
		b := s.steward("Geo", "Versions")
		b.Sees("Version 3 In use by request", "Published automatically")
		b.Follow("Compare")
		b.Sees("From version 1 to version 3", "Bonn Correct Synonym of Beuel", "Hof Not there")
		b.Follow("Versions", "Version 2")
		b.Misses("Beuel")
		b.Follow("Versions", "Roll back to version 1")
		b.Sees("Hof Correct Removed")
		b.Fill("Note for the history", "too soon")
		b.Follow("Roll back")
		b.Sees("Version 4 In use Rollback to version 1: too soon")
		s.has("City", "Bonn,0,")
	})
}

func TestTwoStewardsOverwriteNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		s.load("City", cities)
		first, second := s.steward("Geo", "City", "Bonn"), s.steward("Geo", "City", "Bonn")
		first.Choose("It is", "Invalid")
		first.Follow("Save")
		second.Fill("Rename to", "Beuel")
		second.Follow("Rename")
		second.Sees(`Someone else has changed "Bonn" meanwhile, and it is now an Invalid value`)
		if typed := second.Field("Rename to"); typed != "Beuel" {
			t.Errorf("the field has %q", typed)
		}

		first.Follow("City", "Köln", "Remove…")
		second.Follow("City", "Köln")
		second.Fill("New synonym", "Koeln")
		second.Follow("Add synonym")
		first.Follow("Remove")
		first.Sees("Someone else has changed their synonyms", "Koeln")

		first.Follow("Domains", "City", "Settings")
		second.Follow("City", "Settings")
		first.Fill("Longest length", "20")
		first.Follow("Save the settings", "Review")
		second.Fill("Shortest length", "2")
		second.Follow("Save the settings")
		second.Sees("Someone else has changed these settings")

		second.Follow("Values", "Ulm")
		second.Choose("It is", "Error")
		second.Follow("Save")
		first.Fill("Note for the history", "all checked")
		first.Follow("Publish the draft")
		first.Sees("Someone has changed the draft since you looked at it", "Ulm Correct Error")
		s.has("City", "Bonn,0, Cologne,2,Köln Köln,0, New York,0, NYC,2,New York Ulm,0,")
		first.Follow("Publish the draft")
		first.Sees("all checked")
		s.has("City", "Bonn,2, Cologne,2,Köln Koeln,2,Köln Köln,0, New York,0, NYC,2,New York Ulm,1,")
	})
}

// A writer that keeps the store's lock stands for a long import.
func TestPagesAnswerAndAJobShowsItsProgressBehindALongWrite(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	s.load("City", cities, "--publish", "never")
	b := s.steward("Geo")
	writer, err := testkit.Connect(t, s.store).BeginTx(t.Context(), &sql.TxOptions{})
	if err == nil {
		_, err = writer.Exec("UPDATE dqs_knowledge_bases SET name = name")
	}
	if err != nil {
		t.Fatal(err)
	}
	b.Follow("City", "Köln", "City", "History", "Versions", "Review")
	b.Press("Publish the draft")
	b.AwaitWork()
	b.Sees("Publishing…")
	b.Leaving(func() { _ = writer.Rollback() })
	b.Sees("The new version is published")
}

func TestSigningOutEndsTheSession(t *testing.T) {
	s := serve(t, testkit.SQLite(t))
	b := s.steward()
	if address := b.Address(); strings.Contains(address, "token") || browser.Evaluate[string](b, "document.cookie") != "" {
		t.Errorf("the token or the session shows at %s", address)
	}
	b.Follow("Sign out")
	b.Sees("You are signed out")
	b.Follow("DQS")
	b.Sees("You are not signed in")
}
