package model_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/model"
	"dqs/shared/internal/text"
)

// households returns rows whose columns depend on each other, with every sort of difference between them.
func households(random *rand.Rand) (rows [][]string) {
	word := func(kinds int) string {
		spelling := rand.New(rand.NewPCG(uint64(random.IntN(1+random.IntN(kinds))), uint64(kinds)))
		var letters []byte
		for range 3 {
			letters = append(letters, "bdfgklmnprstv"[spelling.IntN(13)], "aeiou"[spelling.IntN(5)])
		}
		return string(letters)
	}
	for range 5 + random.IntN(150) {
		home := []string{"", word(200), "", fmt.Sprint(1+random.IntN(50), " ", word(90)), word(9), fmt.Sprint(7e6 + random.IntN(1e6))}
		for range 1 + random.IntN(3) {
			home[0], home[2] = word(40), fmt.Sprintf("19%d-0%d-1%d", 50+random.IntN(19), 1+random.IntN(9), random.IntN(9))
			for range 1 + random.IntN(3) {
				row, at := slices.Clone(home), random.IntN(len(home))
				row[at] = []string{"", row[at][:1], row[at][:3] + "4" + row[at][4:], row[at] + " Jr", word(300)}[random.IntN(5)]
				if random.IntN(10) == 0 {
					row[0], row[1] = row[1], row[0]
				}
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func tableOf(rows [][]string) *compare.Table {
	table := &compare.Table{FirstFile: -1, Rows: slices.Repeat([]int32{1}, len(rows))}
	for column := range rows[0] {
		keys, cells := text.NewSet(), make([]text.ID, len(rows))
		for a, row := range rows {
			if key := compare.Key(row[column]); key != "" {
				cells[a] = keys.Add(key)
			}
		}
		table.Columns = append(table.Columns, compare.NewColumn(keys, cells))
	}
	return table
}

func TestMakingTwoCellsEqualNeverLowersTheScore(t *testing.T) {
	for seed := range uint64(12) {
		table := tableOf(households(rand.New(rand.NewPCG(seed, 3))))
		pairs, _ := blocking.ByWords(t.Context(), table, blocking.Among{Allowed: table.MayPair})
		m, err := model.Learn(t.Context(), table, pairs, model.Options{Seed: seed})
		if err != nil || len(pairs) == 0 {
			t.Fatal(err, len(pairs))
		}
		comparer := table.NewComparer()
		weigh := func(a, b compare.Record) float32 {
			var parts model.Parts
			weight, sum := m.Weigh(a, b, comparer.AppendPattern(nil, a, b), &parts), m.Prior
			for _, part := range parts {
				sum += part
			}
			if math.Abs(float64(sum-weight)) > 0.001 {
				t.Fatalf("seed %d: the parts %v do not add up to %v", seed, parts, weight)
			}
			return weight
		}
		for _, pair := range pairs {
			a, b := pair.Records()
			before := weigh(a, b)
			for i, column := range table.Columns {
				ours, theirs := column.Cells[a], column.Cells[b]
				for _, value := range []compare.Value{ours, theirs} {
					column.Cells[a], column.Cells[b] = value, value
					if after := weigh(a, b); value != 0 && after < before-0.001 {
						t.Fatalf("seed %d: %q and %q in column %d: %v became %v", seed, column.Key(ours), column.Key(theirs), i, before, after)
					}
				}
				column.Cells[a], column.Cells[b] = ours, theirs
			}
		}
	}
}
