package problem

import (
	"net/http"

	"dqs/shared/kb"
)

// HTTPStatus returns the status with which the console and the API answer a problem of that code.
func HTTPStatus(code kb.Code) int {
	switch code {
	case kb.NotFound:
		return http.StatusNotFound
	case kb.Conflict:
		return http.StatusConflict
	}
	return http.StatusUnprocessableEntity
}
