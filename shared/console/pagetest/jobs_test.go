package pagetest

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// stallUploads keeps whatever opens an upload waiting, until it is cancelled or the returned function is called.
func (s *site) stallUploads() (arrived chan struct{}, release func()) {
	arrived, released := make(chan struct{}, 100), make(chan struct{})
	s.files.beforeOpen.Store(new(func(ctx context.Context, key string) error {
		if !strings.HasPrefix(key, "console/uploads/") {
			return nil
		}
		arrived <- struct{}{}
		select {
		case <-released:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}))
	return arrived, sync.OnceFunc(func() { close(released) })
}

func TestShortWritesDoNotWaitForLongJobs(t *testing.T) {
	const slowJobs = 6
	s := newSite(t)
	s.imported("City", cities, held)
	p := s.steward("Geo", "Cleanse").upload(commas("customers", "City\nBonn\n"))
	_, release := s.stallUploads()
	defer release()
	var tabs []*person
	for range slowJobs {
		tab := p.inAnotherTab()
		tab.impatient = true
		tabs = append(tabs, tab.follow("Cleanse the file").sees("Cleansing…"))
	}
	p.follow("Review", "Publish the draft").sees("The new version is published")

	for _, tab := range []*person{tabs[0], tabs[slowJobs-1]} { // one at work, and one in the queue
		tab.impatient = false
		tab.follow("Cancel the work").sees("The work is cancelled")
	}
	release()
	tabs[0].follow("Run it again").sees("1 Correct")
	tabs[1].impatient = false
	tabs[1].reload()
	tabs[1].sees("1 Correct")
}

func TestAnImportThatWasCutOffCanBeRunAgain(t *testing.T) {
	for name, cutOff := range map[string]func(*site){
		"the server is stopped": func(s *site) { s.console.Load().Close() },
		"the server is killed":  func(*site) { time.Sleep(2 * time.Millisecond) }, // its job never ends
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			p := s.importing(commas("towns", "Value\nUlm\n")).follow("Preview the changes")
			arrived, _ := s.stallUploads()
			p.impatient = true
			p.follow("Import into the draft").sees("Importing…", "towns.csv")
			<-arrived
			s.files.beforeOpen.Store(nil)
			cutOff(s)
			s.start()
			p.impatient = false
			p.reload()
			p.sees("The work was cut off").inAnotherTab().follow("Run it again")
			p.follow("Run it again", "Review").sees("1 import or edit")
			s.draftHas("City", "Ulm,0,")
		})
	}
}

func TestAPanicEndsOnlyItsJob(t *testing.T) {
	s := newSite(t)
	p := s.importing(commas("towns", "Value\nUlm\n"))
	s.files.beforeOpen.Store(new(func(ctx context.Context, key string) error {
		if strings.HasPrefix(key, "console/uploads/") {
			panic("a bug")
		}
		return ctx.Err()
	}))
	p.follow("Preview the changes").sees("A fault has stopped it").misses("a bug")
	s.files.beforeOpen.Store(nil)
	p.follow("Run it again", "Import into the draft")
	s.draftHas("City", "Ulm,0,")
}

func TestAFullDiskDoesNotHideAPublication(t *testing.T) {
	for name, failures := range map[string]int64{"for a moment": 1, "for good": 1000} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.imported("City", cities, held)
			var tries atomic.Int64
			s.files.beforePut.Store(new(func(_ context.Context, key string) error {
				if strings.HasSuffix(key, "outcome.json") && tries.Add(1) <= failures {
					return errDiskFull
				}
				return nil
			}))
			s.steward("Geo", "Review", "Publish the draft").sees("The new version is published", "Version 1 In use")
		})
	}
}

func TestPagesAreBoundedInColumnsAndRows(t *testing.T) {
	const columns, rows, mostBytes = 900, 60, 1 << 20
	s := newSite(t)
	s.imported("City", cities)
	header := "Value,Type," + strings.ReplaceAll(strings.TrimSpace(numbered("More", "Heading %d", columns)), "\n", ",")
	wide := commas("wide", numbered(header+"\nBonn,0", "Town,x%d"+strings.Repeat(","+strings.Repeat("<", 200), columns), rows))
	isBounded := func(p *person, shows string) *person {
		t.Helper()
		if p.sees(shows); p.status != http.StatusOK || p.size > mostBytes {
			p.fail("status %d, and %d bytes", p.status, p.size)
		}
		return p
	}
	p := isBounded(s.steward("Geo", "Import").upload(wide), "Columns 1–50 of 903")
	isBounded(p.follow("Later columns"), "Columns 51–100 of 903").follow("Preview the changes", "Import into the draft")
	isBounded(p.follow("Fix the rejected rows"), "for which there is no room here")
	isBounded(p.follow("Match").upload(wide).columns("Compare", "Not compared", "Compare").follow("Find the duplicates"), "no room here")
}
