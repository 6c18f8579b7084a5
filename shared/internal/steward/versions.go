package steward

import (
	"context"
	"time"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/store"
)

// Version is one publication, with what it released.
type Version struct {
	ledger.VersionDetails
	Number   int
	At       time.Time
	By       string
	Released []ledger.Entry
}

// Versions returns the last limit versions up to upTo, oldest first. An upTo of 0 means the published version.
func (s Steward) Versions(ctx context.Context, base Base, upTo, limit int) (versions []Version, err error) {
	if upTo == 0 || upTo > base.Version {
		upTo = base.Version
	}
	first := max(upTo-limit+1, 1)
	err = s.readStore(ctx, func(t *store.Tx) error {
		stored, err := t.Versions(ctx, base.stored, first, upTo)
		if err != nil {
			return err
		}
		versions = make([]Version, len(stored))
		for i, v := range stored {
			details := ledger.DetailsOfVersion(v.Details, v.Note)
			versions[i] = Version{VersionDetails: details, Number: v.Number, At: v.PublishedAt, By: v.PublishedBy}
		}
		entries, err := t.PublishedEntries(ctx, base.stored, first, upTo)
		for _, e := range entries {
			v := &versions[e.Publication.Version-first]
			v.Released = append(v.Released, e)
		}
		return err
	})
	return versions, err
}
