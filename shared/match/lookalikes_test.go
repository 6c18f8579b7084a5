package match_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Each file has only distinct things, which resemble each other as real ones do.
func TestThingsThatOnlyResembleEachOtherAreNotTakenForDuplicates(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	words := func(count int) (all []string) {
		for range count {
			var word []byte
			for range 3 {
				word = append(word, "bdfgklmnprstv"[random.IntN(13)], "aeiou"[random.IntN(5)])
			}
			all = append(all, string(word))
		}
		return all
	}
	firsts, lasts, towns := words(40), words(150), words(12)
	for name, row := range map[string]func(i int) string{
		"an address made of the name": func(i int) string {
			first, last := firsts[i%40], lasts[i*7%149]
			return fmt.Sprintf("%s %s,%s.%s@example.com,%s", first, last, first, last, towns[random.IntN(12)])
		},
		"running numbers": func(i int) string { return fmt.Sprintf("C-%d,555-%d,%s", 10000+i, 1000+i, towns[i/40]) },
		"households": func(i int) string {
			return fmt.Sprintf("%s,%s,%d %s Lane", firsts[i%40], lasts[i/3], 7*(i/3), lasts[(i/3*11)%150])
		},
		"a catalogue": func(i int) string {
			return fmt.Sprintf("%s %s GX%d,%s,%d", towns[i%6], lasts[i%5], 100+13*i, towns[i%6], 20+random.IntN(900))
		},
	} {
		content := "A,B,C\n"
		for i := range 400 {
			content += row(i) + "\n"
		}
		if r := find(t, nil, on("A", "B", "C"), content).Result; r.Clusters > 1 { // two names may be one letter apart by chance
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestASignCounts(t *testing.T) {
	content := strings.Join([]string{"A", "10", "-10", "C++", "C#", "A+", "A-", "$100", "€100", "<5", ">5", "10%", "100-", "100"}, "\n")
	equal(t, written(t, find(t, nil, on("A"), content).WritePairs, "RecordId_1", "MatchingScore"), "")
}
