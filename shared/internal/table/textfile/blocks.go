package textfile

import (
	"io"
	"strings"

	"dqs/shared/internal/table"
)

// Divide hands the reading over to the function that it returns. The Input then has only what it is fed.
func (in *Input) Divide() (cut func() (table.Block, error)) {
	rest := *in
	*in = *in.Fork(table.Block{Line: in.Line})
	return rest.cut
}

// cut ends a Block with a line, if it can.
func (in *Input) cut() (table.Block, error) {
	const size = 64 << 10 // so that a block's cells and verdicts stay in a core's cache
	if len(in.Pending) <= size && !in.AtEnd {
		if err := in.Fill(); err != nil {
			return table.Block{}, err
		}
	}
	b := table.Block{Text: in.Pending, Line: in.Line, IsLast: in.AtEnd && len(in.Pending) <= size}
	if !b.IsLast {
		end := strings.LastIndexByte(b.Text[:size], '\n') + 1
		if end == 0 {
			end = len(strings.TrimSuffix(b.Text[:size], "\r")) // whose LF may follow
		}
		b.Text = b.Text[:end]
	}
	in.Consume(len(b.Text))
	return b, nil
}

// Fork returns an Input that has only that Block.
func (in *Input) Fork(b table.Block) *Input {
	return &Input{Pending: b.Text, Line: b.Line, AtEnd: b.IsLast, transcoded: in.transcoded}
}

// Feed adds the Block that follows what is pending.
func (in *Input) Feed(b table.Block) {
	if in.Pending == "" {
		in.Line = b.Line
	}
	in.Pending += b.Text
	in.AtEnd = b.IsLast
}

// Offset returns where in the file Pending starts, if that is known.
func (in *Input) Offset() (offset int64, isKnown bool) {
	return in.read - int64(len(in.Pending)), in.Pending != "" && !in.transcoded
}

// Jump goes on with other bytes of the same file, which start that line.
func (in *Input) Jump(content io.Reader, line int) {
	in.r, in.Pending, in.Line, in.AtEnd = content, "", line, false
}
