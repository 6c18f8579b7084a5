package objects

import (
	"context"
	"fmt"
	"io"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"dqs/functions/internal/fault"
	"dqs/shared/bulk"
	"dqs/shared/download"
	"dqs/shared/kb"
)

// Lake is S3 as a bulk.Storage.
type Lake struct{ Published }

func (l Lake) eachPage(
	ctx context.Context, request *s3.ListObjectsV2Input, visit func(*s3.ListObjectsV2Output) bool,
) error {
	for pages := s3.NewListObjectsV2Paginator(l.s3, request); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return fault.S3.Errorf("listing s3://%s/%s: %w", *request.Bucket, *request.Prefix, err)
		}
		if !visit(page) {
			break
		}
	}
	return nil
}

// List visits objects in the order of their keys.
func (l Lake) List(ctx context.Context, bucket, prefix string, visit func(bulk.Object) bool) error {
	request := &s3.ListObjectsV2Input{Bucket: &bucket, Prefix: &prefix}
	return l.eachPage(ctx, request, func(page *s3.ListObjectsV2Output) bool {
		for _, o := range page.Contents {
			if !visit(bulk.Object{Key: aws.ToString(o.Key), Size: aws.ToInt64(o.Size), Tag: aws.ToString(o.ETag)}) {
				return false
			}
		}
		return true
	})
}

// Folders lists the folders directly inside a folder of the results bucket.
func (l Lake) Folders(ctx context.Context, folder string) (folders []string, err error) {
	request := &s3.ListObjectsV2Input{Bucket: &l.Results, Prefix: &folder, Delimiter: new("/")}
	err = l.eachPage(ctx, request, func(page *s3.ListObjectsV2Output) bool {
		for _, common := range page.CommonPrefixes {
			folders = append(folders, aws.ToString(common.Prefix))
		}
		return true
	})
	return folders, err
}

// Read never mixes the bytes of two files that have had one key.
func (l Lake) Read(ctx context.Context, bucket string, o bulk.Object, start, end int64) (io.ReadCloser, error) {
	object := Object{Bucket: bucket, Key: o.Key}
	response, err := download.Get(ctx, l.s3, &s3.GetObjectInput{
		Bucket: &bucket, Key: &o.Key, IfMatch: &o.Tag, Range: new(fmt.Sprintf("bytes=%d-%d", start, end-1)),
	})
	switch code := errorCode(err); {
	case code == "PreconditionFailed" || code == "NoSuchKey":
		return nil, kb.WithReason("file-changed", kb.Problemf(kb.Conflict,
			"the file was replaced or deleted during the run: cleanse it again"))
	case err != nil:
		return nil, readError(object, err)
	}
	return body{response.Body, object}, nil
}
