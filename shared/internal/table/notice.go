package table

import "dqs/shared/internal/problem"

// Notice is one warning for something that may occur in millions of rows.
type Notice struct {
	First problem.Message // the warning about the first of them
	count int
}

// Count adds an occurrence. If it is the first, the caller sets First.
func (n *Notice) Count() (first bool) {
	n.count++
	return n.count == 1
}

func (n *Notice) add(later Notice) {
	if n.count == 0 {
		n.First = later.First
	}
	n.count += later.count
}

// Warnings returns a message for each notice that has occurred.
func Warnings(notices ...Notice) (warnings []problem.Message) {
	for _, n := range notices {
		switch {
		case n.count == 1:
			warnings = append(warnings, n.First)
		case n.count > 1:
			warnings = append(warnings, n.First.Then(" (and %d more like it)", n.count-1))
		}
	}
	return warnings
}
