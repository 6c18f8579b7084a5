// Package download reads an object from S3 to its end, although S3 may reset a long or idle response.
// It is exported only because the command and the functions both need it.
package download

import (
	"context"
	"fmt"
	"io"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

// mostIdleResumes is how often in a row a response may break off without giving a byte.
const mostIdleResumes = 3

// Get is the client's GetObject, with a Body that resumes where it broke off. The request's Range,
// if it has one, starts at a given byte.
// If the object is replaced meanwhile, reading fails with S3's PreconditionFailed.
func Get(ctx context.Context, client *s3.Client, request *s3.GetObjectInput) (*s3.GetObjectOutput, error) {
	response, err := client.GetObject(ctx, request)
	if err != nil || response.ContentLength == nil || aws.ToString(response.ETag) == "" {
		return response, err
	}
	b := &body{ctx: ctx, client: client, request: *request, ReadCloser: response.Body}
	if response.ContentRange != nil {
		if _, err := fmt.Sscanf(*response.ContentRange, "bytes %d-", &b.next); err != nil {
			return response, nil // it can still be read, if not resumed
		}
	}
	b.request.IfMatch, b.end = response.ETag, b.next+*response.ContentLength
	response.Body = b
	return response, nil
}

type body struct {
	io.ReadCloser
	ctx       context.Context
	client    *s3.Client
	request   s3.GetObjectInput
	next, end int64 // in the object
}

func (b *body) Read(p []byte) (int, error) {
	for resumes := 0; ; resumes++ {
		n, err := b.ReadCloser.Read(p)
		b.next += int64(n)
		switch {
		case err == nil, b.next >= b.end, b.ctx.Err() != nil:
			return n, err
		case n > 0:
			return n, nil // the next read fails again, and resumes
		case resumes == mostIdleResumes:
			return 0, fmt.Errorf("the download keeps breaking off at byte %d: %v", b.next, err) //nolint:errorlint // it must not pass for an end of file
		}
		if err := b.resume(); err != nil {
			return 0, err
		}
	}
}

func (b *body) resume() error {
	_ = b.Close() // it is broken already
	b.request.Range = new(fmt.Sprintf("bytes=%d-%d", b.next, b.end-1))
	response, err := b.client.GetObject(b.ctx, &b.request)
	if err != nil {
		return err
	}
	if aws.ToInt64(response.ContentLength) != b.end-b.next {
		_ = response.Body.Close() // not read
		return fmt.Errorf("the download broke off at byte %d, and the server cannot resume it", b.next)
	}
	b.ReadCloser = response.Body
	return nil
}
