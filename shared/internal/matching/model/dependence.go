package model

import (
	"context"
	"math/rand/v2"
	"slices"

	"dqs/shared/internal/matching/compare"
)

// Fellegi and Sunter assume that columns agree independently. But different people in one household share a street,
// a town and a phone all at once. This file finds such columns, so that countOnce can count them once.

// findFollowers looks, for each column, at pairs that are equal in it and yet are different things.
// Another column that often agrees in those adds little. Of the two, the less telling one becomes the follower.
func (m *Model) findFollowers(ctx context.Context, random *rand.Rand, mustAgree []int) error {
	r := m.newRelatives(mustAgree)
	for _, shared := range m.order {
		equal, err := newSample(ctx, m.table, pairsEqualIn(m.table.Columns[shared], random), 1)
		if err != nil {
			return err
		}
		twoThings, ceilings := r.among(equal.patterns(), shared), map[int]float32{}
		for other := range m.columns {
			u := agreement(twoThings, other)
			if addsLess := bits(1/u) < r.telling[other]-leastTellingBits; other != shared && u > oftenAgrees &&
				addsLess {
				ceilings[other] = max(bits((defaultM[compare.Equal]+defaultM[compare.Almost])/u), 0)
			}
		}
		for other, ceiling := range ceilings {
			m.hold(shared, other, ceiling+spareBits(len(twoThings), len(equal.pairs))/float32(len(ceilings)))
		}
	}
	return nil
}

// spareBits is what the followers still add together. If only one in eight of the pairs
// that share a phone are different people, agreeing in the rest of the address is worth three bits.
func spareBits(twoThings, pairs int) float32 { return bits(float64(pairs) / float64(twoThings)) }

// hold keeps the lower ceiling if there is one already.
func (m *Model) hold(leader, follower int, ceiling float32) {
	if slices.Index(m.order, follower) < slices.Index(m.order, leader) {
		leader, follower = follower, leader
	}
	if c := &m.columns[leader]; !c.followers.has(follower) || ceiling < c.ceilings[follower] {
		c.followers, c.ceilings[follower] = c.followers|1<<follower, ceiling
	}
}

func isAlike(level compare.Level) bool { return level <= compare.Similar || level == compare.Swapped }

// agreement returns how often a column is alike, or 0 if too few of the pairs have it filled.
func agreement(pairs []compare.Pattern, column int) float64 {
	var filled, alike float64
	for _, p := range pairs {
		if p[column] != compare.Blank {
			filled++
		}
		if isAlike(p[column]) {
			alike++
		}
	}
	if filled < leastTwoThings {
		return 0
	}
	return alike / filled
}
