package stack

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
)

// Bucket keeps versions, as the template's do.
type Bucket struct {
	Name   string
	client *s3.Client
}

// Object is one version of an object.
type Object struct {
	Bucket, Key, VersionID string
	Created                time.Time
	Sequence               int64
}

var lastSequence atomic.Int64

func (b *Bucket) create(ctx context.Context) error {
	if _, err := b.client.CreateBucket(ctx, &s3.CreateBucketInput{Bucket: &b.Name}); err != nil {
		return err
	}
	_, err := b.client.PutBucketVersioning(ctx, &s3.PutBucketVersioningInput{
		Bucket:                  &b.Name,
		VersioningConfiguration: &types.VersioningConfiguration{Status: types.BucketVersioningStatusEnabled},
	})
	return err
}

// Put writes an object. No event is delivered: see Notification.
func (b *Bucket) Put(ctx context.Context, key string, content []byte) (Object, error) {
	written, err := b.client.PutObject(ctx, &s3.PutObjectInput{
		Bucket: &b.Name, Key: &key, Body: bytes.NewReader(content),
	})
	if err != nil {
		return Object{}, err
	}
	return Object{b.Name, key, aws.ToString(written.VersionId), time.Now(), lastSequence.Add(1)}, nil
}

// Get reads an object's latest version.
func (b *Bucket) Get(ctx context.Context, key string) ([]byte, error) {
	object, err := b.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &b.Name, Key: &key})
	if err != nil {
		return nil, err
	}
	defer func() { _ = object.Body.Close() }()
	return io.ReadAll(object.Body)
}

// Keys lists the objects that a reader finds under a prefix, so none that is deleted.
func (b *Bucket) Keys(ctx context.Context, prefix string) (keys []string, err error) {
	pages := s3.NewListObjectsV2Paginator(b.client, &s3.ListObjectsV2Input{Bucket: &b.Name, Prefix: &prefix})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, object := range page.Contents {
			keys = append(keys, aws.ToString(object.Key))
		}
	}
	return keys, nil
}

// Versions lists every version of the objects under a prefix, oldest first.
func (b *Bucket) Versions(ctx context.Context, prefix string) (objects []Object, err error) {
	pages := s3.NewListObjectVersionsPaginator(b.client, &s3.ListObjectVersionsInput{Bucket: &b.Name, Prefix: &prefix})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, version := range page.Versions {
			if key := aws.ToString(version.Key); !strings.HasSuffix(key, "/") {
				objects = append(objects, Object{
					Bucket: b.Name, Key: key, VersionID: aws.ToString(version.VersionId),
					Created: aws.ToTime(version.LastModified),
				})
			}
		}
	}
	slices.Reverse(objects) // a key's versions come newest first, and may share a second
	slices.SortStableFunc(objects, func(a, b Object) int { return a.Created.Compare(b.Created) })
	for i := range objects {
		objects[i].Sequence = lastSequence.Add(1)
	}
	return objects, nil
}

// Notification is the event that S3 sends for new objects.
func Notification(objects ...Object) []byte {
	var notification events.S3Event
	for _, object := range objects {
		notification.Records = append(notification.Records, events.S3EventRecord{
			EventVersion: "2.1", EventSource: "aws:s3", AWSRegion: region, EventName: "ObjectCreated:Put",
			EventTime:   object.Created.UTC(),
			PrincipalID: events.S3UserIdentity{PrincipalID: credential},
			S3: events.S3Entity{Bucket: events.S3Bucket{Name: object.Bucket}, Object: events.S3Object{
				Key: strings.ReplaceAll(url.QueryEscape(object.Key), "%2F", "/"), VersionID: object.VersionID,
				Sequencer: fmt.Sprintf("%018X", object.Sequence),
			}},
		})
	}
	event, _ := json.Marshal(notification) // these types cannot fail
	return event
}
