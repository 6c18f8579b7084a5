package problem

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// Message is a sentence for a person, in parts. A front end may word its Terms in its own way,
// and leaves the other parts as they are. Messages are stored, as JSON.
type Message []Part

// Part is a stretch of a Message.
type Part struct {
	Text string   `json:"text"`
	Kind PartKind `json:"kind,omitempty"`
}

// String words the part for the command and the functions.
func (p Part) String() string {
	if p.Kind == TermPart {
		return Term(p.Text).String()
	}
	return p.Text
}

// InTerms is String for a front end that has its own words for some terms.
func (p Part) InTerms(own map[Term]string) string {
	if words, isOwn := own[Term(p.Text)]; isOwn && p.Kind == TermPart {
		return words
	}
	return p.String()
}

// PartKind says where a Part's text comes from.
type PartKind uint8

// The kinds of Part.
const (
	Words    PartKind = iota // ours
	Argument                 // a name, a value or a number, which may be a user's text
	TermPart                 // a Term, whose value is the Text
)

// Say makes a Message as fmt.Sprintf makes a string.
// An argument that is a Term, a Message or an error keeps its parts.
func Say(format string, args ...any) Message {
	if false {
		_ = fmt.Errorf(format, args...) // so that go vet checks the callers' formats
	}
	message := make(Message, 0, 2*len(args)+1)
	for {
		start := strings.IndexByte(format, '%')
		if start < 0 {
			return message.with(Words, format)
		}
		end := start + 2 + strings.IndexFunc(format[start+1:], endsVerb)
		message = message.with(Words, format[:start])
		if verb := format[start:end]; verb == "%%" {
			message = message.with(Words, "%")
		} else {
			message, args = message.withArgument(verb, args[0]), args[1:]
		}
		format = format[end:]
	}
}

func endsVerb(r rune) bool { return r == '%' || r >= 'a' && r <= 'z' }

func (m Message) with(kind PartKind, text string) Message {
	if text == "" {
		return m
	}
	return append(m, Part{Text: text, Kind: kind})
}

func (m Message) withArgument(verb string, arg any) Message {
	if verb != "%s" && verb != "%v" && verb != "%w" {
		return m.with(Argument, fmt.Sprintf(verb, arg))
	}
	switch arg := arg.(type) {
	case string:
		return m.with(Argument, arg)
	case Term:
		return m.with(TermPart, string(arg))
	case Message:
		return append(m, arg...)
	case error:
		return append(m, MessageOf(arg)...)
	}
	return m.with(Argument, fmt.Sprintf(verb, arg))
}

// Plain is a Message that has no Terms. It is nil for "".
func Plain(sentence string) Message { return Message(nil).with(Words, sentence) }

// Verbatim is a Message that may start with a user's text, and so must be shown exactly as it is.
func Verbatim(sentence string) Message { return Message(nil).with(Argument, sentence) }

// Then returns the message with more words after it.
func (m Message) Then(format string, args ...any) Message {
	return slices.Concat(m, Say(format, args...))
}

// String words the message for the command and the functions.
func (m Message) String() string {
	size := 0
	for _, part := range m {
		size += len(part.Text)
	}
	var sentence strings.Builder
	sentence.Grow(size)
	for _, part := range m {
		sentence.WriteString(part.String())
	}
	return sentence.String()
}

// Strings words each of the messages. It returns nil for none.
func Strings(messages []Message) (sentences []string) {
	for _, m := range messages {
		sentences = append(sentences, m.String())
	}
	return sentences
}

// Pack appends the message in a form for temporary files, which is much quicker than JSON.
func (m Message) Pack(packed []byte) []byte {
	for _, part := range m {
		packed = binary.AppendUvarint(append(packed, byte(part.Kind)), uint64(len(part.Text)))
		packed = append(packed, part.Text...)
	}
	return packed
}

// Unpack undoes Pack, and appends the parts to m.
func Unpack(m Message, packed string) Message {
	for packed != "" {
		size, width := binary.Uvarint([]byte(packed[1:min(len(packed), 1+binary.MaxVarintLen32)]))
		end := 1 + width + int(size)
		m = append(m, Part{Text: packed[1+width : end], Kind: PartKind(packed[0])})
		packed = packed[end:]
	}
	return m
}
