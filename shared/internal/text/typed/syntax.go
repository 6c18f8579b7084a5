package typed

import (
	"cmp"
	"errors"
	"regexp/syntax"

	"dqs/shared/internal/text"
)

// syntaxMistakes are what the regexp package finds, in words for someone who has never heard of Perl.
var syntaxMistakes = map[syntax.ErrorCode]string{
	syntax.ErrInvalidPerlOp:         "looks ahead or behind, or sets an unknown flag, which a pattern cannot do",
	syntax.ErrInvalidNamedCapture:   "looks behind, which a pattern cannot do, or is a group with a bad name",
	syntax.ErrInvalidEscape:         "has a backslash before a character that takes none, or refers back to a group",
	syntax.ErrTrailingBackslash:     "ends with a lone backslash",
	syntax.ErrMissingParen:          "has a ( that is not closed",
	syntax.ErrUnexpectedParen:       "has a ) that was never opened",
	syntax.ErrMissingBracket:        "has a [ that is not closed",
	syntax.ErrInvalidCharRange:      "is no range or class of characters",
	syntax.ErrMissingRepeatArgument: "has nothing before it to repeat",
	syntax.ErrInvalidRepeatOp:       "repeats a repetition",
	syntax.ErrInvalidRepeatSize:     "has its numbers the wrong way round, or repeats more than 1,000 times",
}

// explainSyntax says which part of a pattern is wrong, and how.
func explainSyntax(err error) string {
	mistake, isSyntax := errors.AsType[*syntax.Error](err)
	if !isSyntax {
		return err.Error()
	}
	part := "it"
	if mistake.Expr != "" {
		part = text.Quote(mistake.Expr)
	}
	return part + " " + cmp.Or(syntaxMistakes[mistake.Code], "is too large or too deeply nested")
}
