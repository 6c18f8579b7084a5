package testkit

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// MessyCSV returns a file with the columns Id, Town and Note. A row is awkward to parse with a chance of about 1/every.
// The towns repeat.
func MessyCSV(seed uint64, rows, every int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(among ...string) string { return among[random.IntN(len(among))] }
	separator, lineEnd := pick(",", ";", "\t"), pick("\n", "\n", "\r\n", "\r")
	var file strings.Builder
	line := func(text string) {
		file.WriteString(strings.NewReplacer("¦", separator, "¶", lineEnd).Replace(text + "¶"))
	}
	line(pick("", "\ufeff", "A title¶¶") + "Id¦Town¦Note")
	for id := range rows {
		if id < 60 || random.IntN(every) > 0 {
			fmt.Fprint(&file, id, separator, pick("NYC", "nyc", "Köln", "Bonn", "", "Town "+fmt.Sprint(id%97)),
				separator, "a note of some length", lineEnd)
			continue
		}
		line(pick(
			"", "¦¦", "(2 rows affected)", "Id¦Town¦Note", "Id¦Town¦Note¶--¦----¦----", "1¦NYC",
			"1¦half¶of it¦x", "1¦NULL¦x", "1¦NYC¦x¦¦",
			`1¦"NYC"¦"say ""hi"""`, `1¦"New¶York"¦x`,
			`"1"¦NYC¦"long¶`+strings.Repeat("7¦Bonn¦x¶", 1+random.IntN(2)*9000)+`"`,
			"1¦=A1¦+1", "-1¦'=A1¦a|b", `1¦ NYC ¦C:\temp`, "1¦"+strings.Repeat("x", 300)+"¦x",
		))
	}
	return file.String() + pick("", "", "Total¦¦", "\x1a", lineEnd+"(9 rows affected)")
}
