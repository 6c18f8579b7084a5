package objects

import (
	"bytes"
	"context"
	"io"
	"net/url"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"dqs/functions/internal/fault"
	"dqs/shared/download"
	"dqs/shared/kb"
)

// Published is the results bucket as a catalog.Bucket.
type Published struct{ *Client }

// Get returns nil if there is no such object.
func (p Published) Get(ctx context.Context, key string) (content []byte, tag string, err error) {
	object := Object{Bucket: p.Results, Key: key}
	response, err := download.Get(ctx, p.s3, &s3.GetObjectInput{Bucket: &p.Results, Key: &key})
	if err != nil {
		if err = readError(object, err); kb.AsProblem(err) != nil {
			err = nil
		}
		return nil, "", err
	}
	defer func() { _ = response.Body.Close() }()
	content, err = io.ReadAll(body{response.Body, object})
	return content, aws.ToString(response.ETag), err
}

// Swap writes JSON in place of what Get returned.
func (p Published) Swap(ctx context.Context, key string, content []byte, tag string) error {
	request := &s3.PutObjectInput{
		Bucket: &p.Results, Key: &key, Body: bytes.NewReader(content), ContentType: new("application/json"),
	}
	if tag == "" {
		request.IfNoneMatch = new("*")
	} else {
		request.IfMatch = &tag
	}
	_, err := p.s3.PutObject(ctx, request)
	return failed("writing", key, err)
}

// Put streams an object.
func (p Published) Put(ctx context.Context, key string, write func(io.Writer) error) error {
	_, err := p.Upload(ctx, key, write)
	return err
}

// Copy replaces an object in one step.
func (p Published) Copy(ctx context.Context, from, to string) error {
	source := strings.NewReplacer("%2F", "/", "+", "%20").Replace(url.QueryEscape(p.Results + "/" + from))
	_, err := p.s3.CopyObject(ctx, &s3.CopyObjectInput{Bucket: &p.Results, Key: &to, CopySource: &source})
	return failed("writing", to, err)
}

// Delete succeeds if there is no such object.
func (p Published) Delete(ctx context.Context, key string) error {
	_, err := p.s3.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &p.Results, Key: &key})
	return failed("deleting", key, err)
}

func failed(doing, key string, err error) error {
	if err == nil {
		return nil
	}
	return fault.S3.Errorf("%s %s: %w", doing, key, err)
}
