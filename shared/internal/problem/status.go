package problem

import (
	"net/http"

	"dqs/shared/kb"
)

// HTTPStatus is the one with which the console and the API answer a problem.
func HTTPStatus(code kb.Code) int {
	switch code {
	case kb.NotFound:
		return http.StatusNotFound
	case kb.Conflict:
		return http.StatusConflict
	}
	return http.StatusUnprocessableEntity
}
