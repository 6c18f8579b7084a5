package download_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"dqs/shared/download"
)

// cutOff resets the connection once a response has had that many bytes.
type cutOff struct {
	http.ResponseWriter
	left int
}

func (c *cutOff) Write(p []byte) (int, error) {
	n, err := c.ResponseWriter.Write(p[:min(len(p), c.left)])
	if c.left -= n; n < len(p) {
		c.ResponseWriter.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}
	return n, err
}

// server says how the n-th response goes, from 1.
type server struct {
	bytesOf      func(n int) int
	tagOf        func(n int) string
	ignoresRange bool
}

func (s server) read(t *testing.T, content []byte, byteRange *string) ([]byte, error) {
	var responses atomic.Int32
	running := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n := int(responses.Add(1))
		if w.Header().Set("ETag", `"first"`); s.tagOf != nil {
			w.Header().Set("ETag", s.tagOf(n))
		}
		if s.ignoresRange {
			r.Header.Del("Range")
		}
		http.ServeContent(&cutOff{w, s.bytesOf(n)}, r, "", time.Time{}, bytes.NewReader(content))
	}))
	defer running.Close()
	client := s3.New(s3.Options{BaseEndpoint: &running.URL, UsePathStyle: true, Region: "us-east-1", Credentials: aws.AnonymousCredentials{}})
	response, err := download.Get(t.Context(), client, &s3.GetObjectInput{Bucket: new("bucket"), Key: new("key"), Range: byteRange})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	return io.ReadAll(response.Body)
}

func TestADownloadGoesOnWhereItBrokeOff(t *testing.T) {
	content := make([]byte, 200_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	s := server{bytesOf: func(n int) int { return n % 3 * 7001 }}
	if got, err := s.read(t, content, nil); err != nil || !bytes.Equal(got, content) {
		t.Errorf("got %d bytes of the whole: %v", len(got), err)
	}
	if got, err := s.read(t, content, new("bytes=1000-150000")); err != nil || !bytes.Equal(got, content[1000:150_001]) {
		t.Errorf("got %d bytes of a range: %v", len(got), err)
	}
}

func TestADownloadThatCannotGoOnFails(t *testing.T) {
	some := func(int) int { return 1000 }
	for want, s := range map[string]server{
		"412":                {bytesOf: some, tagOf: func(n int) string { return []string{`"second"`, `"first"`}[1/n] }},
		"cannot resume":      {bytesOf: some, ignoresRange: true},
		"keeps breaking off": {bytesOf: func(n int) int { return 1000 * (1 / n) }},
	} {
		if got, err := s.read(t, make([]byte, 5000), nil); err == nil || !strings.Contains(err.Error(), want) || len(got) != 1000 {
			t.Errorf("want %q, got %d bytes and %v", want, len(got), err)
		}
	}
}
