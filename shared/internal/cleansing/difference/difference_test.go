package difference

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func between(cell, known string) Difference {
	return Between(Of(cell), Of(known), func(word string) bool { return word == "batter" })
}

func TestKindsOfDifference(t *testing.T) {
	for kind, pairs := range map[Kind][]string{
		Punctuation: {
			"Wal-Mart|Walmart", "U.S.A.|USA", "J. R. Smith|JR Smith", "Koln|Köln", "500mg|500 mg", "1,000 g|1000 g",
			"Cola®|Cola", "F-150|F150", "O Brien|O'Brien",
		},
		Inversion: {"Smith, John|John Smith", "Hague (The)|The Hague"},
		Typo:      {"San Fransisco|San Francisco", "New Yrok|New York", "Smiht, John|John Smith", "Москва река|Масква река"},
		WordOrder: {"Milk Chocolate|Chocolate Milk", "Bank of Ulm Trust|Trust Bank of Ulm"},
		Abbreviation: {
			"Univ. of Ulm|University of Ulm", "Sunset Blvd|Sunset Boulevard", "NYC Transit|New York City Transit",
		},
		Addition: {"Acme Trading|Acme Trading Company", "Under-18 League|Under-18 Football League"},
		Replacement: {
			"Female Nurse|Male Nurse", "Hypotension|Hypertension", "Iran Air|Iraq Air", "Paula Smith|Paul Smith",
			"Pen Holder|Pencil Holder", "Sr Secretary|Stud Racing Secretary", "London to Paris|Paris to London",
			"Fish in batter|Fish in butter", "Shirt XXXL|Shirt XXXXL", "Pump ABCDE123|Pump ABCDF123",
			"10 mbytes|10 gbytes", "北京市朝阳区|北京市海阳区", "Frist Stret|First Street", "5 billion|5 million", "3 decilitres|3 decalitres",
			"USD/EUR|EUR/USD", "Paris - London|London - Paris", "Virginia, Washington|Washington, Virginia",
		},
		Mark: {
			"500 g|500 mg", "500|500 mg", "Pipe 5|Pipe 5 inches", "5 m/s|5 ms", "10x20|20x10", "1/2 inch|1-2 inch",
			"½ inch|¼ inch", "<5 years|>5 years", "$100|€100", "5%|5", ".5 litre|5 litre", "(-5)|(5)", "Grade A*|Grade A",
			"Vitamin C|Vitamin D", "John F. Kennedy|John Kennedy", "Bowl XLVIII|Bowl XLVII", "Henry|Henry II",
			"Test HIV-|Test HIV", "A to B|B to A", "Route 51|Route 513",
			"Rated BBB- stable|Rated BBB stable", "Loss (100) EUR|Loss 100 EUR", "Offset -x|Offset x", "Total − 5|Total 5",
		},
	} {
		for _, pair := range pairs {
			cell, known, _ := strings.Cut(pair, "|")
			if got := between(cell, known); got.Kind != kind {
				t.Errorf("%s: got kind %d (%s), want %d", pair, got.Kind, got, kind)
			}
		}
	}
}

func TestTheReasonNamesWhatDiffers(t *testing.T) {
	for pair, want := range map[string]string{
		"Female Nurse|Male Nurse":     `has "female" where the known value has "male"`,
		"San Fransisco|San Francisco": `has "fransisco" where the known value has "francisco", which looks like a typo`,
		"Acme Trading|Acme":           `has "trading", which the known value lacks`,
		"Acme|Acme Trading":           `lacks the known value's "trading"`,
		"500 g|500 mg":                `has "g" where the known value has "mg"`,
	} {
		if cell, known, _ := strings.Cut(pair, "|"); between(cell, known).String() != want {
			t.Errorf("%s: %s", pair, between(cell, known))
		}
	}
}

func TestAnotherNumberLetterOrSignIsNeverHarmless(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("steel bracket large north valley of the supply heavy")
	marks := strings.Fields("5 50 5.0 <5 $5 -5 5% b c iv xii ½ a+")
	for range 5000 {
		var shared []string
		for range 1 + random.IntN(5) {
			shared = append(shared, words[random.IntN(len(words))])
		}
		at, chosen := random.IntN(len(shared)+1), random.Perm(len(marks))
		with := func(mark string) string {
			return strings.Join(shared[:at], " ") + " " + mark + " " + strings.Join(shared[at:], " ")
		}
		for _, other := range []string{marks[chosen[1]], ""} {
			a, b := strings.TrimSpace(with(marks[chosen[0]])), strings.TrimSpace(with(other))
			if between(a, b).Kind != Mark || between(b, a).Kind != Mark {
				t.Fatalf("%q and %q: %s", a, b, between(a, b))
			}
		}
	}
}
