// Package objects reads dropped files from S3, and writes to the results bucket.
// A missing object is a kb.Problem; every other failure is a fault.S3.
package objects

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"

	"dqs/functions/internal/fault"
	"dqs/shared/download"
	"dqs/shared/kb"
)

// Client is S3, with the results bucket's name.
type Client struct {
	s3      *s3.Client
	Results string
}

// FromEnv takes the results bucket from DQS_RESULTS_BUCKET.
func FromEnv(settings aws.Config) (*Client, error) {
	c := &Client{Results: os.Getenv("DQS_RESULTS_BUCKET"), s3: s3.NewFromConfig(settings, func(o *s3.Options) {
		o.UsePathStyle, o.DisableLogOutputChecksumValidationSkipped = o.BaseEndpoint != nil, true
	})}
	if c.Results == "" {
		return nil, errors.New("set DQS_RESULTS_BUCKET")
	}
	return c, nil
}

// Object names an object, or one version of it.
type Object struct {
	Bucket, Key, VersionID string
	// Stamp tells contents apart where a bucket keeps no versions.
	Stamp string
	etag  *string
}

// URL returns the s3:// form, with the key as it is.
func (o Object) URL() string { return "s3://" + o.Bucket + "/" + o.Key }

// Pin fixes which version is meant, if the object does not say.
func (c *Client) Pin(ctx context.Context, o Object) (Object, error) {
	if o.VersionID != "" {
		return o, nil
	}
	head, err := c.s3.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &o.Bucket, Key: &o.Key})
	if err != nil {
		return o, readError(o, err)
	}
	if o.VersionID = aws.ToString(head.VersionId); o.VersionID == "" || o.VersionID == "null" {
		o.VersionID, o.etag = "", head.ETag
		o.Stamp = fmt.Sprint(aws.ToString(head.ETag), aws.ToTime(head.LastModified).Unix())
	}
	return o, nil
}

// Open streams an object.
func (c *Client) Open(ctx context.Context, o Object) (io.ReadCloser, error) {
	request := &s3.GetObjectInput{Bucket: &o.Bucket, Key: &o.Key, IfMatch: o.etag}
	if o.VersionID != "" {
		request.VersionId = &o.VersionID
	}
	response, err := download.Get(ctx, c.s3, request)
	if err != nil {
		return nil, readError(o, err)
	}
	return body{response.Body, o}, nil
}

type body struct {
	io.ReadCloser
	object Object
}

func (b body) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // only a bare EOF is the end of the object
		err = readError(b.object, err)
	}
	return n, err
}

// Keys lists what is directly in a folder.
func (c *Client) Keys(ctx context.Context, bucket, folder string) (keys []string, err error) {
	pages := s3.NewListObjectsV2Paginator(c.s3, &s3.ListObjectsV2Input{
		Bucket: &bucket, Prefix: &folder, Delimiter: new("/"),
	})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, fault.S3.Errorf("listing s3://%s/%s: %w", bucket, folder, err)
		}
		for _, object := range page.Contents {
			keys = append(keys, aws.ToString(object.Key))
		}
	}
	return keys, nil
}

// readError never takes a 403 for a missing object.
func readError(o Object, err error) error {
	if code := errorCode(err); code == "NoSuchKey" || code == "NoSuchVersion" || code == "NotFound" {
		return kb.WithReason("no-such-file", kb.Problemf(kb.NotFound,
			"there is no such object (version %s): drop the file again", cmp.Or(o.VersionID, "latest")))
	}
	return fault.S3.Errorf("reading %s: %w", o.URL(), err)
}

func errorCode(err error) string {
	if failure, ok := errors.AsType[smithy.APIError](err); ok {
		return failure.ErrorCode()
	}
	return ""
}
