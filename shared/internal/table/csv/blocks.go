package csv

import (
	"io"

	"dqs/shared/internal/table"
)

// These let a file be read by several goroutines, or in parts.

func (s *scanner) Divide() func() (table.Block, error) { return s.in.Divide() }

func (s *scanner) Fork(b table.Block) table.Divisible {
	fork := *s
	fork.in = s.in.Fork(b)
	return &fork
}

func (s *scanner) Feed(b table.Block) { s.in.Feed(b) }

func (s *scanner) IsSpent() bool { return s.in.Pending == "" }

func (s *scanner) Position() (offset int64, line int, isKnown bool) {
	offset, isKnown = s.in.Offset()
	return offset, s.in.Line, isKnown
}

func (s *scanner) Jump(content io.Reader, line int) { s.in.Jump(content, line) }
