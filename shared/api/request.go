package api

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// This file refuses input that decoding a request would otherwise silently ignore or change.

// The limits of a body.
const (
	mostBodyBytes = 5_000_000
	// These end the reading early. The validation would make an error of each item.
	mostItems, mostTokens = 1000, 50_000
)

func checkQuery(raw string) error {
	query, err := url.ParseQuery(raw)
	if err != nil {
		return badRequest(http.StatusBadRequest, "the query cannot be read: percent-encode its values")
	}
	for name, values := range query {
		switch {
		case len(values) > 1:
			return badRequest(http.StatusBadRequest, "the query has "+text.Quote(name)+" twice")
		case !utf8.ValidString(values[0]) || strings.ContainsRune(values[0], 0):
			return badRequest(http.StatusBadRequest, "the query's "+text.Quote(name)+" is no text in UTF-8")
		}
	}
	return nil
}

func readBody(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength > mostBodyBytes {
		return errBodyTooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, mostBodyBytes))
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case isTooLarge:
		return errBodyTooLarge
	case errors.Is(err, os.ErrDeadlineExceeded):
		return badRequest(http.StatusRequestTimeout, "the body took too long to arrive")
	case err != nil:
		return badRequest(http.StatusBadRequest, "the body was cut off")
	case !utf8.Valid(body):
		return badRequest(http.StatusBadRequest, "the body is not in UTF-8: encode it so before you send it")
	}
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	r.Body = io.NopCloser(bytes.NewReader(body))
	return checkJSON(body)
}

// checkJSON refuses a key that is there twice, half of a surrogate pair, and a null,
// which may be a caller's unset variable.
// A record to cleanse may have nulls, and any number of cells.
func checkJSON(body []byte) error {
	const depthOfRecords = 2
	d := jsontext.NewDecoder(bytes.NewBuffer(body))
	for tokens := 0; ; tokens++ {
		var err error
		kind, items := d.StackIndex(d.StackDepth())
		isRecord := d.StackDepth() == depthOfRecords && d.PeekKind() == '{' &&
			strings.HasPrefix(string(d.StackPointer()), "/records")
		switch next := d.PeekKind(); {
		case kind == '[' && items > mostItems, tokens > mostTokens:
			return newFailure(http.StatusUnprocessableEntity, kb.Refused, problem.TooLarge,
				"a list may have 1000 items at most")
		case isRecord:
			err = d.SkipValue()
		default:
			if _, err = d.ReadToken(); err == nil && next == 'n' {
				return badRequest(http.StatusUnprocessableEntity,
					text.Quote(string(d.StackPointer()))+" is null: give it a value, or leave it out")
			}
		}
		if syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err); isSyntax {
			return badRequest(http.StatusBadRequest,
				fmt.Sprintf("the JSON cannot be read at %s: %.200v",
					text.Quote(string(syntax.JSONPointer)), syntax.Err))
		}
		if err != nil {
			return nil // the body has ended
		}
	}
}
