package steward

import (
	"context"
	"maps"
	"slices"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/knowledge/search"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Value is all that is known of one value.
type Value struct {
	kb.Value           // the zero value if the list does not have it
	Other     kb.Value // in the draft if the list is the published one, and else as published
	Synonyms  []Synonym
	Events    []Event // newest first
	LostField string  // of a combination that cleansing ignores, the member that is no longer a value
}

// Synonym is a synonym of a leading value.
type Synonym struct {
	Text        string
	IsPublished bool // as a synonym of this value
}

// Event is what one import or edit has done to a value and its synonyms.
type Event struct {
	Entry         Entry
	Before, After *kb.Value // both nil if only its synonyms have changed
	Gained, Lost  []string  // synonyms
}

const mostEvents = 100

// Value returns a problem only if the domain has never had that text.
func (s Steward) Value(ctx context.Context, list List, typed string) (value Value, err error) {
	var story valueStory
	var entries []ledger.Entry
	err = s.readList(ctx, list, func(p search.Place) error {
		if story.own, err = p.Life(ctx, typed); err != nil {
			return err
		}
		if len(story.own) == 0 {
			return problem.New(kb.NotFound, problem.NoSuchValue,
				"%s has no value %s", text.Quote(list.Domain.Name), text.Quote(typed))
		}
		if story.synonyms, err = p.Tx.LivesOfSynonyms(ctx, p.Domain, story.own[0].Text); err != nil {
			return err
		}
		value = story.asOf(p.At, list.Base.stored.LastImport)
		if value.Text != "" {
			unusable, err := unusableAmong(ctx, p, list.Base, []kb.Value{value.Value})
			if value.LostField = unusable[value.Text]; err != nil {
				return err
			}
		}
		entries, err = p.Tx.Entries(ctx, list.Base.stored, store.EntryFilter{Domain: p.Domain})
		entries = slices.DeleteFunc(entries, func(e ledger.Entry) bool { return e.Number > p.At })
		return err
	})
	if err != nil {
		return Value{}, err
	}
	var causes []ledger.Entry
	events := story.events()
	for _, e := range slices.Backward(entries) {
		if event := events[e.Number]; event != nil && len(causes) < mostEvents {
			value.Events, causes = append(value.Events, *event), append(causes, e)
		}
	}
	described, err := s.Describe(ctx, list.Base, causes)
	for i := range described {
		value.Events[i].Entry = described[i]
	}
	return value, err
}

// valueStory holds the history of a value, and by key the history of every value that has ever been its synonym.
type valueStory struct {
	own      store.Life
	synonyms map[string]store.Life
}

func (s valueStory) isSynonym(v kb.Value) bool {
	return text.Key(v.CorrectTo) == text.Key(s.own[0].Text)
}

func (s valueStory) asOf(at, published int) Value {
	value := Value{Value: s.own.At(at), Other: s.own.At(published)}
	if at == published {
		value.Other = s.own.At(store.Draft)
	}
	for _, key := range slices.Sorted(maps.Keys(s.synonyms)) {
		life := s.synonyms[key]
		if now := life.At(at); s.isSynonym(now) {
			value.Synonyms = append(value.Synonyms,
				Synonym{Text: now.Text, IsPublished: s.isSynonym(life.At(published))})
		}
	}
	return value
}

// events are by the number of the entry that has caused them.
func (s valueStory) events() map[int]*Event {
	events := map[int]*Event{}
	of := func(number int) *Event {
		if events[number] == nil {
			events[number] = &Event{}
		}
		return events[number]
	}
	for _, number := range turningPoints(s.own) {
		if before, after := s.own.At(number-1), s.own.At(number); before != after {
			of(number).Before, of(number).After = changes.IfExists(before), changes.IfExists(after)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.synonyms)) {
		life := s.synonyms[key]
		for _, number := range turningPoints(life) {
			switch before, after := life.At(number-1), life.At(number); {
			case !s.isSynonym(before) && s.isSynonym(after):
				of(number).Gained = append(of(number).Gained, after.Text)
			case s.isSynonym(before) && !s.isSynonym(after):
				of(number).Lost = append(of(number).Lost, before.Text)
			}
		}
	}
	return events
}

// turningPoints returns the numbers of the entries that have changed a value.
func turningPoints(life store.Life) (numbers []int) {
	for _, span := range life {
		if numbers = append(numbers, span.From); span.To != 0 {
			numbers = append(numbers, span.To)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
