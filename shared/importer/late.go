package importer

import (
	"context"
	"math/big"

	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
)

// overtakenBy returns the import that makes this one's event too late, if any.
func (j job) overtakenBy(
	ctx context.Context, t *store.Tx, domain store.Domain, ours ledger.Entry,
) (*ledger.Entry, error) {
	if j.Event == nil || ours.Mode == kb.Add || domain.ID == 0 {
		return nil, nil
	}
	others, err := t.EntriesSince(ctx, domain, ours.EventAt, ours.Source)
	if err != nil {
		return nil, err
	}
	for _, other := range others {
		supersedes := other.Source == ours.Source || other.Mode == kb.Replace || other.Mode == kb.Load
		if supersedes && arrivedLater(other, ours) {
			return &other, nil
		}
	}
	return nil, nil
}

// arrivedLater trusts S3's sequencers over the clock, where they can be compared.
func arrivedLater(a, b ledger.Entry) bool {
	first, firstIsNumber := new(big.Int).SetString(a.Sequencer, 16)
	second, secondIsNumber := new(big.Int).SetString(b.Sequencer, 16)
	if a.Source == b.Source && firstIsNumber && secondIsNumber {
		return first.Cmp(second) > 0
	}
	return a.EventAt.After(b.EventAt)
}
