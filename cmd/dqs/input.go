package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/schollz/progressbar/v3"

	"dqs/shared/download"
	"dqs/shared/kb"
)

// openInput opens a path, "-" or s3://bucket/key, with a progress bar on a terminal.
func openInput(ctx context.Context, name string) (io.ReadCloser, error) {
	file, size, err := openSized(ctx, name)
	if err != nil || !showsProgress() || name == "-" {
		return file, err
	}
	bar := progressbar.NewOptions64(cmp.Or(size, -1),
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("reading"),
		progressbar.OptionShowBytes(true), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
	return progressReader{io.TeeReader(file, bar), file, bar}, nil
}

type progressReader struct {
	io.Reader
	file io.Closer
	bar  *progressbar.ProgressBar
}

func (p progressReader) Close() error { return errors.Join(p.bar.Finish(), p.file.Close()) }

func openSized(ctx context.Context, name string) (io.ReadCloser, int64, error) {
	if name == "-" {
		return io.NopCloser(os.Stdin), 0, nil
	}
	if location, inS3 := strings.CutPrefix(name, "s3://"); inS3 {
		return openObject(ctx, location)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, 0, kb.WithReason("no-such-file", kb.Problemf(kb.NotFound,
			"cannot open the file: %v", errors.Unwrap(err)))
	}
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		return nil, 0, cmp.Or(err, file.Close(), kb.WithReason("no-such-file", kb.Problemf(kb.BadFile,
			"this is a folder: name a file in it")))
	}
	return file, info.Size(), nil
}

func openObject(ctx context.Context, location string) (io.ReadCloser, int64, error) {
	bucket, key, _ := strings.Cut(location, "/")
	if bucket == "" || key == "" {
		return nil, 0, kb.WithReason("bad-request", kb.Problemf(kb.BadSettings, "name an object as s3://bucket/key"))
	}
	settings, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return nil, 0, err
	}
	client := s3.NewFromConfig(settings, func(o *s3.Options) {
		o.UsePathStyle, o.DisableLogOutputChecksumValidationSkipped = o.BaseEndpoint != nil, true
	})
	object, err := download.Get(ctx, client, &s3.GetObjectInput{Bucket: &bucket, Key: &key})
	if _, missing := errors.AsType[*types.NoSuchKey](err); missing {
		return nil, 0, kb.WithReason("no-such-file", kb.Problemf(kb.NotFound, "there is no such object"))
	} else if err != nil {
		return nil, 0, err
	}
	return object.Body, aws.ToInt64(object.ContentLength), nil
}
