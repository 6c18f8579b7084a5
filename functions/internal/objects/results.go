package objects

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"path"
	"strings"
	"unicode"

	"github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"dqs/functions/internal/fault"
	"dqs/shared/kb"
)

// Unnamed stands for a knowledge base or a domain that a key did not name.
const Unnamed = "_"

// Key joins a folder of ours and users' names. Each name stays one segment,
// and is cut so that the whole fits S3's 1,024 bytes.
func Key(folder string, names ...string) string {
	const mostBytes = 300
	for _, name := range names {
		name = strings.Map(func(r rune) rune {
			if r == '/' || r == '\\' || unicode.IsControl(r) {
				return '_'
			}
			return r
		}, name)
		if name = strings.ToValidUTF8(name[max(0, len(name)-mostBytes):], ""); strings.Trim(name, ".") == "" {
			name = Unnamed
		}
		folder += "/" + name
	}
	return folder
}

// Upload streams what write produces to the results bucket, and returns its
// URL. If write fails, no object appears.
func (c *Client) Upload(ctx context.Context, key string, write func(io.Writer) error) (string, error) {
	reader, writer := io.Pipe()
	written := make(chan error, 1)
	go func() {
		err := write(writer)
		written <- err
		if err != nil {
			err = errAbandoned // and never one that the uploader could take for the end
		}
		writer.CloseWithError(err)
	}()
	uploader := transfermanager.New(c.s3, func(o *transfermanager.Options) { o.Concurrency = 2 })
	request := &transfermanager.UploadObjectInput{Bucket: &c.Results, Key: &key, Body: reader}
	if contentType := mime.TypeByExtension(path.Ext(key)); contentType != "" {
		request.ContentType = &contentType
	}
	_, err := uploader.UploadObject(ctx, request)
	reader.CloseWithError(errAbandoned)
	if writeErr := <-written; writeErr != nil && !errors.Is(writeErr, errAbandoned) {
		return "", writeErr
	}
	url := Object{Bucket: c.Results, Key: key}.URL()
	if err != nil {
		return "", fault.S3.Errorf("writing %s: %w", url, err)
	}
	return url, nil
}

var errAbandoned = errors.New("the upload was abandoned")

// WriteReport stores an import's result. With keepExisting it leaves a report
// that is there, which may be the publish step's newer one.
func (c *Client) WriteReport(ctx context.Context, result kb.Result, keepExisting bool) error {
	content, err := json.MarshalIndent(result, "", "  ")
	if err != nil {
		return err
	}
	key := Key("reports", result.KnowledgeBase, result.Domain, path.Base(result.Source)+"."+result.ImportID+".json")
	request := &s3.PutObjectInput{
		Bucket: &c.Results, Key: &key, Body: bytes.NewReader(append(content, '\n')),
		ContentType: new("application/json"),
	}
	if keepExisting {
		request.IfNoneMatch = new("*")
	}
	if _, err := c.s3.PutObject(ctx, request); err != nil && errorCode(err) != "PreconditionFailed" {
		return fault.S3.Errorf("writing the report %s: %w", key, err)
	}
	return nil
}
