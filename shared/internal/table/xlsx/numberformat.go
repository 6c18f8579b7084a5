package xlsx

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/currency"

	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// numberFormat is what a cell's format says about its meaning. Decoration
// (decimals, thousands, currency) says nothing, and is ignored.
type numberFormat struct {
	date, clock, percent bool
	showsTime            bool   // as well as a date
	mask                 string // of a code such as 00000 or 000-00, with placeholder for each digit
	decimals             int    // that follow the mask's digits, as in "v"0.0
	textPrefix           string // of a format such as "SKU-"@

	below     float64 // from here on, otherwise applies if there is one
	otherwise *numberFormat
}

const placeholder = "\x00"

func builtInFormat(id int) numberFormat {
	switch {
	case id == 9 || id == 10:
		return numberFormat{percent: true}
	case id >= 18 && id <= 21, id >= 45 && id <= 47, id == 32 || id == 33:
		return numberFormat{clock: true}
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 50 && id <= 58, id >= 71 && id <= 81:
		return numberFormat{date: true, showsTime: id == 22}
	}
	return numberFormat{}
}

// formatToken matches a quoted or escaped literal, a [modifier], padding, or one symbol.
var formatToken = regexp.MustCompile(`(?is)"[^"]*"|\\.|\[[^\]]*\]|[_*].|general|e[+-]|.`)

// upTo is the condition of a format such as [<=99999]00000;00000-0000.
var upTo = regexp.MustCompile(`^\[<(=?)(\d{1,15})\][^;]*;(.*)`)

func parseFormat(code string) numberFormat {
	format := parseSection(code)
	if match := upTo.FindStringSubmatch(code); match != nil && len(code) <= 255 {
		format.below, _ = strconv.ParseFloat(match[2], 64) // the pattern has checked it
		format.below += float64(len(match[1]))
		format.otherwise = new(parseFormat(match[3]))
	}
	return format
}

// section is the first part of a format, for positive numbers.
type section struct {
	symbols string // in lower case, with 0 for each digit of the mask
	mask    string
}

func splitSection(code string) section {
	var symbols, mask strings.Builder
	tokens := formatToken.FindAllString(code, 256)
	for i, token := range tokens {
		if token == ";" {
			break // the other sections are for negatives, zero and text
		}
		digitFollows := i+1 < len(tokens) && (tokens[i+1] == "#" || tokens[i+1] == "0")
		beforeDigits := !strings.ContainsAny(symbols.String(), "0#.,")
		switch lower := strings.ToLower(token); {
		case token[0] == '"':
			mask.WriteString(strings.Trim(token, `"`))
		case token[0] == '\\':
			mask.WriteString(token[1:])
		case token[0] == '[' && strings.Trim(lower, "[hms]") == "":
			symbols.WriteString("h")
		case lower == "e+" || lower == "e-":
			symbols.WriteString("#")
		case token[0] == '[' || token[0] == '_' || token[0] == '*':
		case token == "#" && beforeDigits && digitFollows: // pads nothing
		case token == "0" || lower == "general" ||
			token == "#" && (strings.Contains(symbols.String(), "0") || !hasDigit(tokens[i+1:]) && beforeDigits):
			symbols.WriteString("0")
			mask.WriteString(placeholder)
		default:
			symbols.WriteString(lower)
			mask.WriteString(token)
		}
	}
	return section{symbols: symbols.String(), mask: mask.String()}
}

func hasDigit(tokens []string) bool {
	if end := slices.Index(tokens, ";"); end >= 0 {
		tokens = tokens[:end]
	}
	return slices.Contains(tokens, "#") || slices.Contains(tokens, "0")
}

func parseSection(code string) numberFormat {
	s := splitSection(code)
	has := func(set string) bool { return strings.ContainsAny(s.symbols, set) }
	prefix, digits, _ := strings.Cut(s.mask, placeholder)
	switch {
	case has("yd") || has("m") && !has("hs"):
		return numberFormat{date: true, showsTime: has("hs")}
	case has("hs"):
		return numberFormat{clock: true}
	case has("%"):
		return numberFormat{percent: true}
	case has("@"):
		if prefix, _, _ := strings.Cut(s.mask, "@"); isCodePrefix(prefix) && !has("0#") {
			return numberFormat{textPrefix: prefix, mask: prefix + placeholder}
		}
	case has(",#?") || !has("0"):
	case has("."):
		if _, fraction, _ := strings.Cut(digits, "."); isCodePrefix(prefix) && !strings.HasSuffix(prefix, " ") {
			return numberFormat{mask: s.mask, decimals: strings.Count(fraction, placeholder)}
		}
	case strings.Count(s.symbols, "0") > 1 || isCodePrefix(prefix) || codeSuffix.MatchString(digits):
		return numberFormat{mask: s.mask}
	}
	return numberFormat{}
}

// codeSuffix is a literal that belongs to the value, where a unit would not.
var codeSuffix = regexp.MustCompile(`^[-/][\pL\d]`)

// isCodePrefix reports whether a literal belongs to the value, as a currency does not.
func isCodePrefix(prefix string) bool {
	_, unknown := currency.ParseISO(strings.TrimSpace(prefix))
	isCurrency := unknown == nil || strings.ContainsFunc(prefix, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
	return !isCurrency &&
		strings.ContainsFunc(prefix, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func (f numberFormat) renderText(cell string) string {
	if f.textPrefix == "" || text.Blank(cell) {
		return cell
	}
	return f.textPrefix + cell
}

// render turns a numeric cell's stored text into what its author meant.
func (f numberFormat) render(raw string, from1904 bool) (string, table.Kind) {
	number, err := strconv.ParseFloat(raw, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return raw, table.Broken
	}
	switch {
	case f.otherwise != nil && number >= f.below:
		return f.otherwise.render(raw, from1904)
	case f.date || f.clock:
		return f.renderSerial(raw, number, from1904)
	case f.percent:
		return decimal(number*100) + "%", table.Text
	case f.decimals > 0 && number >= 0:
		digits := strings.Replace(strconv.FormatFloat(number, 'f', f.decimals, 64), ".", "", 1)
		return applyMask(f.mask, digits), table.Text
	case !allDigits(raw): // whole numbers stay as stored, with leading zeros and every digit
		raw = decimal(number)
	}
	if f.mask != "" && allDigits(raw) {
		return applyMask(f.mask, raw), table.Text
	}
	return raw, table.Number
}

func allDigits(s string) bool { return strings.Trim(s, "0123456789") == "" }

// decimal rounds a fraction to a spreadsheet's 15 digits, which turns the
// stored 1.1000000000000001 back into the 1.1 that was typed.
func decimal(number float64) string {
	if number != math.Trunc(number) {
		number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'e', 14, 64), 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// applyMask fills the mask from the right. Digits to spare go in the first place.
func applyMask(mask, digits string) string {
	places := strings.Count(mask, placeholder)
	digits = strings.Repeat("0", max(places-len(digits), 0)) + digits
	for take := len(digits) - places + 1; digits != ""; take = 1 {
		mask, digits = strings.Replace(mask, placeholder, digits[:take], 1), digits[take:]
	}
	return mask
}
