package main

import (
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

// The lists in these tests have each thing once, so whatever is corrected or grouped is another thing.

func listOf(values []string) rows {
	list := rows{{"Value"}}
	for _, value := range values {
		list = append(list, []string{value})
	}
	return list
}

func storeOf(t *testing.T, values []string) string {
	store := testkit.SQLite(t)
	dqs(t, store, "import", listOf(values).file(t), "--kb", "K", "--domain", "D", "--create", "--raw")
	return store
}

// corrections returns what --auto-correct makes of each cell by a guess, or "".
func corrections(t *testing.T, store string, cells []string) []string {
	out := parseRows(t, dqs(t, store, "cleanse", listOf(cells).file(t), "--kb", "K", "--map", "Value=D", "--auto-correct", "--raw"))
	outputs := out.column("Value_Output")
	for i, status := range out.column("Value_Status") {
		if status != "Corrected" {
			outputs[i] = ""
		}
	}
	return outputs
}

// wronglyCorrected holds out one value in so many, and returns the percentage of those that are corrected.
func wronglyCorrected(t *testing.T, values []string, oneIn uint32) float64 {
	var kept, heldOut []string
	for _, value := range values {
		if crc32.ChecksumIEEE([]byte("1:"+value))%oneIn == 0 {
			heldOut = append(heldOut, value)
		} else {
			kept = append(kept, value)
		}
	}
	corrected := slices.DeleteFunc(corrections(t, storeOf(t, kept), heldOut), func(output string) bool { return output == "" })
	return 100 * float64(len(corrected)) / float64(len(heldOut))
}

var longWord = regexp.MustCompile(`\pL{5,}`)

// mistype makes one random edit in a word of five or more letters.
func mistype(random *rand.Rand, value string) string {
	places := longWord.FindAllStringIndex(value, -1)
	place := places[random.IntN(len(places))]
	word := []rune(value[place[0]:place[1]])
	at, letter := random.IntN(len(word)), 'a'+random.Int32N(26)
	switch random.IntN(4) {
	case 0:
		word = slices.Insert(word, random.IntN(len(word)+1), letter)
	case 1:
		word = slices.Delete(word, at, at+1)
	case 2:
		word[at] = letter
	default:
		at = random.IntN(len(word) - 1)
		word[at], word[at+1] = word[at+1], word[at]
	}
	if typed := value[:place[0]] + string(word) + value[place[1]:]; !strings.EqualFold(typed, value) {
		return typed
	}
	return mistype(random, value)
}

func typosCorrected(t *testing.T, values []string) (percent float64) {
	random := rand.New(rand.NewPCG(1, 2))
	meant := slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !longWord.MatchString(value) })
	random.Shuffle(len(meant), func(i, j int) { meant[i], meant[j] = meant[j], meant[i] })
	typed := make([]string, 1000)
	for i := range typed {
		typed[i] = mistype(random, meant[i])
	}
	for i, output := range corrections(t, storeOf(t, values), typed) {
		if strings.EqualFold(output, strings.TrimSpace(meant[i])) {
			percent += 100 / float64(len(typed))
		}
	}
	return percent
}

func wronglyGrouped(t *testing.T, values []string) float64 {
	grouped := map[string]bool{}
	for _, row := range parseRows(t, dqs(t, "", "discover", listOf(values).file(t), "--column", "Value", "--raw"))[1:] {
		if row[2] != "" {
			grouped[row[0]], grouped[row[2]] = true, true
		}
	}
	return 100 * float64(len(grouped)) / float64(len(values))
}

func TestAccuracyOnListsOfDistinctThings(t *testing.T) {
	t.Parallel()
	var meanOfTenth, meanOfHalf float64
	for _, list := range []struct {
		name                    string
		leastTypos, mostGrouped float64
	}{{"foods", 95, 2}, {"universities", 95, 2}, {"cars", 95, 2}, {"cities", 50, 6}} {
		values := public(t, "distinct/"+list.name+".csv").column("Value")
		ofTenth, ofHalf := wronglyCorrected(t, values, 10), wronglyCorrected(t, values, 2)
		typos, grouped := typosCorrected(t, values), wronglyGrouped(t, values)
		t.Logf("%s: %.2f%% and %.2f%% wrongly corrected, %.1f%% of typos corrected, %.2f%% wrongly grouped",
			list.name, ofTenth, ofHalf, typos, grouped)
		if max(ofTenth, ofHalf) > 2 || typos < list.leastTypos || grouped > list.mostGrouped {
			t.Errorf("%s misses an aim", list.name)
		}
		meanOfTenth, meanOfHalf = meanOfTenth+ofTenth/4, meanOfHalf+ofHalf/4
	}
	if max(meanOfTenth, meanOfHalf) > 1 {
		t.Errorf("on average %.2f%% and %.2f%% are wrongly corrected", meanOfTenth, meanOfHalf)
	}
}
