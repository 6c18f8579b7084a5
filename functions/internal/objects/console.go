package objects

import (
	"context"
	"io"
	"net/url"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"dqs/functions/internal/fault"
)

// Console is the results bucket as the console's Files and Links.
type Console struct{ *Client }

// Root returns the bucket's s3:// URL.
func (c Console) Root() string { return Object{Bucket: c.Results}.URL() }

// Open streams an object.
func (c Console) Open(ctx context.Context, key string) (io.ReadCloser, error) {
	return c.Client.Open(ctx, Object{Bucket: c.Results, Key: key})
}

// Put streams an object.
func (c Console) Put(ctx context.Context, key string, write func(io.Writer) error) error {
	_, err := c.Client.Upload(ctx, key, write)
	return err
}

// presigner makes links that expire quickly. A transfer that has begun in time may take as long as it needs.
func (c Console) presigner() *s3.PresignClient {
	return s3.NewPresignClient(c.s3, s3.WithPresignExpires(2*time.Minute))
}

// Upload returns a link that cannot replace an object, nor store one of another size.
func (c Console) Upload(ctx context.Context, key string, bytes int64) (string, error) {
	signed, err := c.presigner().PresignPutObject(ctx, &s3.PutObjectInput{
		Bucket: &c.Results, Key: &key, ContentLength: &bytes, IfNoneMatch: new("*"),
	})
	if err != nil {
		return "", fault.S3.Wrap(err)
	}
	return signed.URL, nil
}

// Download returns a link to an object.
func (c Console) Download(ctx context.Context, key, disposition string) (string, error) {
	signed, err := c.presigner().PresignGetObject(ctx, &s3.GetObjectInput{
		Bucket:                     &c.Results,
		Key:                        &key,
		ResponseContentDisposition: &disposition,
		ResponseContentType:        new("application/octet-stream"),
	})
	if err != nil {
		return "", fault.S3.Wrap(err)
	}
	return signed.URL, nil
}

// Origin returns where the links lead, which only the SDK knows.
func (c Console) Origin(ctx context.Context) (string, error) {
	link, err := c.Upload(ctx, "console/", 1)
	if err != nil {
		return "", err
	}
	parsed, err := url.Parse(link)
	if err != nil {
		return "", err
	}
	return parsed.Scheme + "://" + parsed.Host, nil
}
