package formats

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
)

const gzipMagic = "\x1f\x8b"

// unpack takes off gzip, and holds what is left to MaxBytes.
func unpack(ctx context.Context, r io.Reader, isUnlimited bool) (*bufio.Reader, error) {
	outer := &cappedReader{r: r, ctx: ctx, isUnlimited: isUnlimited}
	buffered := bufio.NewReaderSize(outer, 64<<10)
	magic, err := buffered.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(magic) != gzipMagic {
		return buffered, nil
	}
	blame := func(err error) error {
		if outer.err != nil {
			return outer.err
		}
		return table.BadFile(problem.DamagedFile, "the gzip file is cut off or damaged (%v): make it again", err)
	}
	unzipped, err := gzip.NewReader(buffered)
	if err != nil {
		return nil, blame(err)
	}
	return bufio.NewReader(&cappedReader{r: unzipped, ctx: ctx, blame: blame}), nil
}

// cappedReader fails past MaxBytes or when ctx ends, and keeps failing after any error.
type cappedReader struct {
	r           io.Reader
	ctx         context.Context
	blame       func(error) error
	read        int64
	err         error
	isUnlimited bool
}

func (c *cappedReader) Read(p []byte) (int, error) {
	if c.err != nil {
		return 0, c.err
	}
	n, err := c.r.Read(p)
	c.read += int64(n)
	switch {
	case c.ctx.Err() != nil:
		c.err = context.Cause(c.ctx)
	case c.read > table.MaxBytes && !c.isUnlimited:
		c.err = table.ErrTooBig
	case err == nil || err == io.EOF: // only a bare EOF is the end of the file
		return n, err
	case c.blame != nil:
		c.err = c.blame(err)
	case errors.Is(err, io.EOF):
		c.err = fmt.Errorf("%w: %s", io.ErrUnexpectedEOF, err.Error())
	default:
		c.err = err
	}
	return n, c.err
}
