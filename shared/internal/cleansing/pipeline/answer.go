package pipeline

import (
	"encoding/binary"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/tally"
	"dqs/shared/internal/table"
)

// answer is a verdict as the memo keeps it. Its first byte has the status and the flags.
// With hasDetail, the texts under which the cell is tallied come next.
// The rest is the verdict's cells as an encoder has made them, or without one its three texts.
// Each text starts with its length in two bytes.
type answer string

const (
	statusBits = 1<<3 - 1
	isBlank    = 1 << 3
	isUnknown  = 1 << 4 // and to be tallied
	hasDetail  = 1 << 5 // it is not just the cell's own text that is tallied

	detailTexts = 4
)

// appendAnswer encodes a verdict, and reports whether it can be cached. seen is the zero value for
// a cell that is not tallied.
func appendAnswer(to []byte, v judge.Verdict, cell string, seen tally.Counted, encoder table.Encoder) ([]byte, bool) {
	to = append(to, byte(v.Status))
	if v.IsBlank {
		to[0] |= isBlank
	}
	if seen.Count > 0 {
		to[0] |= isUnknown
		if seen.Text != cell || seen.Detail != (tally.Detail{}) {
			to[0] |= hasDetail
			to = appendTexts(to, seen.Text, seen.Suggestion, seen.Confidence, seen.Original)
		}
	}
	if encoder != nil {
		return encoder.AppendPiece(to, []string{v.Output, v.Status.String(), v.Confidence, v.Reason})
	}
	return appendTexts(to, v.Output, v.Confidence, v.Reason), true
}

// appendTexts need not check the lengths: the memo refuses an answer for which two bytes are too few.
func appendTexts(to []byte, texts ...string) []byte {
	for _, text := range texts {
		to = append(binary.BigEndian.AppendUint16(to, uint16(len(text))), text...)
	}
	return to
}

func cutText(texts string) (first, rest string) {
	end := 2 + int(texts[0])<<8 + int(texts[1])
	return texts[2:end], texts[end:]
}

func (a answer) status() judge.Status { return judge.Status(a[0] & statusBits) }

func (a answer) isBlank() bool { return a[0]&isBlank != 0 }

func (a answer) isUnknown() bool { return a[0]&isUnknown != 0 }

func (a answer) cells() string {
	rest := string(a[1:])
	for i := 0; a[0]&hasDetail != 0 && i < detailTexts; i++ {
		_, rest = cutText(rest)
	}
	return rest
}

// fill decodes the answer into v. The answer must have been made without an encoder.
func (a answer) fill(v *judge.Verdict) {
	rest := a.cells()
	v.Status, v.IsBlank = a.status(), a.isBlank()
	v.Output, rest = cutText(rest)
	v.Confidence, rest = cutText(rest)
	v.Reason, _ = cutText(rest)
}

func (a answer) seen(cell string) tally.Counted {
	seen := tally.Counted{Text: cell, Count: 1}
	if a.status() == judge.Corrected {
		seen.Corrected = 1
	}
	if rest := string(a[1:]); a[0]&hasDetail != 0 {
		seen.Text, rest = cutText(rest)
		seen.Suggestion, rest = cutText(rest)
		seen.Confidence, rest = cutText(rest)
		seen.Original, _ = cutText(rest)
	}
	return seen
}
