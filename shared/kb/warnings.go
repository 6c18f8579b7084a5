package kb

import (
	"encoding/json"
	"strings"
)

// Warnings are messages, one to a line, and a list in JSON.
// The type is a string rather than a slice so that a Result can be compared with ==.
type Warnings string

// List returns the messages.
func (w Warnings) List() []string {
	if w == "" {
		return []string{}
	}
	return strings.Split(string(w), "\n")
}

// MarshalJSON writes the list.
func (w Warnings) MarshalJSON() ([]byte, error) { return json.Marshal(w.List()) }

// UnmarshalJSON reads the list.
func (w *Warnings) UnmarshalJSON(data []byte) error {
	var list []string
	err := json.Unmarshal(data, &list)
	*w = Warnings(strings.Join(list, "\n"))
	return err
}
