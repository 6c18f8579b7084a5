package objects

import (
	"context"
	"io"
)

// Late reads an object.
type Late struct {
	open func() (io.ReadCloser, error)
	body io.ReadCloser
}

// OpenLate opens an object at the first read. S3 resets a response that sits
// unread, as it would while large domains are loaded, and resuming it costs a request.
func (c *Client) OpenLate(ctx context.Context, o Object) *Late {
	return &Late{open: func() (io.ReadCloser, error) { return c.Open(ctx, o) }}
}

func (l *Late) Read(p []byte) (n int, err error) {
	if l.body == nil {
		if l.body, err = l.open(); err != nil {
			return 0, err
		}
	}
	return l.body.Read(p)
}

// Close ends the response, if there is one.
func (l *Late) Close() {
	if l.body != nil {
		_ = l.body.Close() // only read from
	}
}
