package fold

import (
	"slices"
	"strings"
	"testing"
)

func fit(ignored Ignored, a, b string) bool {
	keys := ignored.AppendKeys(nil, a)
	return slices.ContainsFunc(ignored.AppendKeys(nil, b), func(key string) bool { return slices.Contains(keys, key) })
}

func everyIgnored() (all []Ignored) {
	for bits := range 16 {
		all = append(all, Ignored{bits&1 != 0, bits&2 != 0, bits&4 != 0, bits&8 != 0})
	}
	return all
}

func TestADifferenceCountsExactlyIfItIsNotIgnored(t *testing.T) {
	random := seeded()
	for range rounds / 10 {
		words := append(someWords(random), "café")
		value, last := strings.Join(words, " "), len(words)-1
		for _, ignored := range everyIgnored() {
			for other, want := range map[string]bool{
				strings.ToUpper(value): true,
				WithoutAccents(value):  ignored.Accents,
				strings.Join(words, pick(random, "-", ", ", ". ", "/")): ignored.Punctuation,
				strings.Join(words, ""):                                 ignored.Spaces,
				words[last] + " " + strings.Join(words[:last], " "):     ignored.WordOrder,
				strings.Join(words[1:], " "):                            false,
			} {
				if fit(ignored, value, other) != want {
					t.Fatalf("%+v: that %q fits %q should be %t", ignored, value, other, want)
				}
			}
		}
	}
}

func TestNothingThatIsIgnoredChangesANumberOrASign(t *testing.T) {
	for _, pair := range [][2]string{
		{"1.5", "15"}, {"1 5", "15"}, {"1/2", "12"}, {"-5", "5"}, {"100-", "100"}, {"(100)", "100"}, {"5%", "5"},
		{"12'", `12"`}, {"C#", "C"}, {"2 x 4", "4 x 2"}, {"", ""},
	} {
		for _, ignored := range everyIgnored() {
			if fit(ignored, pair[0], pair[1]) {
				t.Errorf("%+v: %q fits %q", ignored, pair[0], pair[1])
			}
		}
	}
}

func TestPunctuationStandsForASpaceOrForNothing(t *testing.T) {
	for _, pair := range [][2]string{
		{"e-mail", "email"}, {"e-mail", "e mail"}, {"U.S.A.", "USA"}, {"St. John's-on-Sea", "St Johns on Sea"},
	} {
		if !fit(Ignored{Punctuation: true}, pair[0], pair[1]) {
			t.Errorf("%q does not fit %q", pair[0], pair[1])
		}
	}
}
