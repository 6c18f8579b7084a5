package fold

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

const rounds = 2000

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// someWords returns from two to four different ones.
func someWords(random *rand.Rand) []string {
	words := []string{"north", "harbour", "köln", "são", "łódź", "mill", "quay", "москва", "東京"}
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return words[:2+random.IntN(3)]
}

// lookalikes are the ways to write one character. No two lists are the same character.
var lookalikes = [][]string{
	{"a", "A", "ａ", "Ａ"}, {"i", "I", "İ", "ı", "i\u0307"}, {"é", "É", "e\u0301"}, {"e", "E"}, {"σ", "Σ", "ς"},
	{"1", "１"}, {"ガ", "ｶﾞ"}, {"カ", "ｶ"}, {"'", "’", "‘", "´"}, {`"`, "“", "„"}, {"-", "–", "—", "−"},
	{"x y", "x  y", "x\ty", "x\u00a0y", "x\u3000y", "x \n y"}, {"xy", "x\u200by", "x\u00ady", "\ufeffxy"},
}

func TestPlainIsEqualExactlyForLookalikes(t *testing.T) {
	random := seeded()
	spell := func(characters []int) (value string) {
		for _, c := range characters {
			value += pick(random, lookalikes[c]...)
		}
		return value
	}
	for range rounds {
		characters := random.Perm(len(lookalikes))[:1+random.IntN(5)]
		one, other := spell(characters), spell(characters)
		if Plain(one) != Plain(other) || Plain(Plain(one)) != Plain(one) {
			t.Fatalf("%+q is %+q, but %+q is %+q", one, Plain(one), other, Plain(other))
		}
		at := random.IntN(len(characters))
		characters[at] = (characters[at] + 1 + random.IntN(len(lookalikes)-1)) % len(lookalikes)
		if different := spell(characters); Plain(different) == Plain(one) {
			t.Fatalf("%+q and %+q are both %+q", one, different, Plain(one))
		}
	}
}

func TestWithoutAccentsKeepsTheMarksThatAScriptNeeds(t *testing.T) {
	for value, want := range map[string]string{
		"São Tomé": "sao tome", "Łódź": "lodz", "Straße": "strasse", "Ærø": "aero", "Việt": "viet",
		"ガス": "ガス", "हिन्दी": "हिन्दी", "서울": "서울", "plain": "plain",
	} {
		for _, form := range []norm.Form{norm.NFC, norm.NFD} {
			if got := WithoutAccents(Plain(form.String(value))); got != want {
				t.Errorf("%s: got %q, want %q", value, got, want)
			}
		}
	}
}

func TestWordsAreFoundWhateverIsBetweenThem(t *testing.T) {
	random := seeded()
	for range rounds {
		var want []string
		value := pick(random, "", " ", "(")
		for _, word := range someWords(random) {
			want = append(want, WithoutAccents(word))
			value += pick(random, word, strings.ToUpper(word), WithoutAccents(word))
			value += pick(random, " ", ", ", ". ", "/", " - ", ") ", "\t")
		}
		if got := AppendWords(nil, value); !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", value, got, want)
		}
	}
}

func TestWordsKeepWhatChangesTheirMeaning(t *testing.T) {
	for value, want := range map[string]string{
		"U.S.A.": "usa", "O’Brien": "obrien", "1,000": "1000", "1.5 kg": "1.5|kg", "1,5": "1.5", "Flat 4b": "flat|4|b",
		"-5": "-5", "5-7": "5|7", "A+": "a+", "AB-": "ab-", "C# and C++": "c#|and|c++", "x+y": "x|y", "?!": "",
	} {
		if got := strings.Join(AppendWords(nil, value), "|"); got != want {
			t.Errorf("%s: got %q, want %q", value, got, want)
		}
	}
}
