package compare_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/text"
)

func levelOf(a, b string) compare.Level {
	keys := text.NewSet()
	column := compare.NewColumn(keys, []text.ID{keys.Add(compare.Key(a)), keys.Add(compare.Key(b))})
	table := compare.Table{Columns: []*compare.Column{column}, Rows: []int32{1, 1}, FirstFile: -1}
	return table.NewComparer().AppendPattern(nil, 0, 1)[0]
}

func TestLevels(t *testing.T) {
	for want, pairs := range map[compare.Level][]string{
		compare.Equal: {
			"José O'Neil|JOSE ONEIL", "07700 900123|(07700) 900-123", "500g|500 g", "75th St|75 St", "AT&amp;T|AT&T", "Ash & Oak|Ash and Oak",
			"Hall Junior|Hall, Jr.", "1996-06-21|21/06/1996", "June 21, 1996|19960621", "1996-06-21T00:00:00|6/21/1996",
		},
		compare.Almost: {
			"Margaret|Margret", "Smith John|John Smith", "+44 7700 900123|07700 900123", "QT4 8LP|QT48LP", "5550142|555O142",
			"1996-06-11|1996-06-17", "1996-06-11|1996-11-06", "11/06/96|1996-06-11",
		},
		compare.Shortened:      {"J.|Jennifer", "Wm|William", "Dept|Department"},
		compare.MistypedNumber: {"07700 900123|07700 900128", "C-10001|C-10002"},
		compare.OtherNumber: {
			"9 Fen Drove|77 Fen Drove", "Flat 7A Fen Drove|Flat 7C Fen Drove", "12 Fen Drove|12a Fen Drove", "Hall|Hall Jr",
			"Flat 2, 1 Fen Drove|Flat 1, 2 Fen Drove", "Rice 500 g|Rice 500 mg", "Shirt Blue L|Shirt Blue XL", "Rocky|Rocky 2",
			"$100|€100", "<5|>5", "10%|10", "100-|100", "Block A|Block B", "500 ml|600 ml",
		},
		compare.OtherSuffix: {"Hall Sr|Hall Jr", "Henry Hall II|Henry Hall III"},
		compare.OtherDate:   {"1996-06-11|1967-06-07", "1 May 2001|2001-07-02"},
		compare.Different:   {"Ruth|Albert", "1994|1995", "12.99|13.99", "★★★|😀", "07700 900123|07700 911456"},
	} {
		for _, pair := range pairs {
			a, b, _ := strings.Cut(pair, "|")
			if got, back := levelOf(a, b), levelOf(b, a); got != want || back != want {
				t.Errorf("%s: got %s and %s, want %s", pair, got, back, want)
			}
		}
	}
}

func TestWhatClearlyDisagrees(t *testing.T) {
	for want, pairs := range map[bool][]string{
		false: {
			"Ruth|", "Margaret|Margret", "J.|Jennifer", "J. Smyth|John Smith", "Mill Lane|Mill Ln", "John Smith|John F. Smith", "March 4th, 1980|1980-03-04",
			"Mary Ann|Maryann", "IBM|International Business Machines", "+44 7700 900123|07700 900123", "QT4 8LP|QT48LP",
			"11/06/1996|1996-06-11", "Smith, John|John Smith", "Наталья|Наталия",
			"+44 (0)7700 900123|07700 900123", "0044 7700 900123|+44 7700 900123", "+1 415 555 0142|(415) 555-0142",
		},
		true: {
			"Ruth|Albert", "Tim|Tom", "J.|Albert", "J. Smith|K. Smith", "John Smith|Jane Smith", "Male|Female", "M|F",
			"9 Fen Drove|19 Fen Drove", "07700 900123|07700 900128", "1996-06-11|1996-06-12", "11/06/1996|06/11/1996",
			"Hall|Hall Jr", "7A|7B", "7|7A", "1|12", "$100|€100", "+44 7700 900123|+33 7700 900123", "1234567|91234567",
			"李明|李华", "10.1.11.2|10.11.1.2", "0000000001|0000001001", "0012345678|0002345678", "1 5th St|1 5th Rd", "XXL|XXXL",
			"Large|X-Large", "Fizz Cola|Fizz Cola Zero", "Flat 1, 9 Fen Drove|9 Fen Drove",
		},
	} {
		for _, pair := range pairs {
			if a, b, _ := strings.Cut(pair, "|"); new(compare.Referee).Disagree(compare.Key(a), compare.Key(b)) != want {
				t.Errorf("%s: want %v", pair, want)
			}
		}
	}
}

func TestAnyCellsCanBeCompared(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := strings.Split("0|1|12|1996|00:00|-|.|/|+|#| | |,|(|)|%|$|st|jr|a|may|Ω|李|★|'|;|&amp;|z|T|\u0301|٣", "|")
	cell := func() (made string) {
		for range random.IntN(1 + random.IntN(3)*random.IntN(50)) {
			made += pieces[random.IntN(len(pieces))]
		}
		return made
	}
	var referee compare.Referee
	for range 30_000 {
		a, b := cell(), cell()
		ours, theirs := compare.Key(a), compare.Key(b)
		if ours == "" || theirs == "" {
			continue
		}
		if (levelOf(a, b) == compare.Equal) != (ours == theirs) || referee.Disagree(ours, theirs) != referee.Disagree(theirs, ours) {
			t.Fatalf("%q and %q", a, b)
		}
	}
}

// plainDistance fills the usual table, cell by cell.
func plainDistance(a, b string) int {
	table := make([][]int, len(a)+1)
	for i := range table {
		table[i] = make([]int, len(b)+1)
		for j := range table[i] {
			if i == 0 || j == 0 {
				table[i][j] = i + j
				continue
			}
			replaced := table[i-1][j-1]
			if a[i-1] != b[j-1] {
				replaced++
			}
			table[i][j] = min(replaced, table[i-1][j]+1, table[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				table[i][j] = min(table[i][j], table[i-2][j-2]+1)
			}
		}
	}
	return table[len(a)][len(b)]
}

func TestTheBitParallelDistanceIsThePlainOne(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	word := func(longest int) string {
		letters := make([]byte, random.IntN(longest+1))
		for i := range letters {
			letters[i] = "abc\xff"[random.IntN(2+len(letters)%3)]
		}
		return string(letters)
	}
	var ruler compare.Ruler
	for i := range 10_000 {
		longest := []int{6, compare.LongestMeasured}[i%2]
		if a, b := word(longest), word(longest+10); ruler.Distance(a, b) != plainDistance(a, b) {
			t.Fatalf("%q and %q: got %d, want %d", a, b, ruler.Distance(a, b), plainDistance(a, b))
		}
	}
}
