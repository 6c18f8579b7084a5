package changes

import (
	"slices"
	"strings"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Dismissals say how a domain's dismissed values change.
type Dismissals struct{ Dismissed, Undismissed []string }

// CompareDismissed returns how two lists of dismissed values differ. Two spellings of a value count as the same value.
func CompareDismissed(before, after []string) Dismissals {
	return Dismissals{Dismissed: without(after, before), Undismissed: without(before, after)}
}

func without(values, others []string) []string {
	known := text.NewSet()
	for _, other := range others {
		known.Add(other)
	}
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return known.Find(value) != 0 })
}

// Len returns the number of values that change.
func (d Dismissals) Len() int { return len(d.Dismissed) + len(d.Undismissed) }

// Count adds them to counts.
func (d Dismissals) Count(counts *kb.ValueCounts) {
	counts.Dismissed += len(d.Dismissed)
	counts.Undismissed += len(d.Undismissed)
}

// Describe returns their public form, in key order.
func (d Dismissals) Describe(domain string) (all []kb.Dismissal) {
	for i, value := range slices.Concat(d.Dismissed, d.Undismissed) {
		all = append(all, kb.Dismissal{Domain: domain, Value: value, Dismissed: i < len(d.Dismissed)})
	}
	slices.SortFunc(all, func(a, b kb.Dismissal) int { return strings.Compare(text.Key(a.Value), text.Key(b.Value)) })
	return all
}
