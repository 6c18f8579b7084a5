package objects

import (
	"context"
	"net/url"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
)

// The local S3 checks no signature, so the link itself must show what it allows.
func TestAnUploadLinkIsBoundToItsSizeAndReplacesNothing(t *testing.T) {
	t.Setenv("DQS_RESULTS_BUCKET", "results")
	client, err := FromEnv(aws.Config{
		Region: "eu-central-1", BaseEndpoint: new("http://127.0.0.1:1"), RequestChecksumCalculation: aws.RequestChecksumCalculationWhenSupported,
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "dummy", SecretAccessKey: "dummy"}, nil
		}),
	})
	if err != nil {
		t.Fatal(err)
	}
	link, err := Console{client}.Upload(t.Context(), "console/uploads/a", 12)
	parsed, _ := url.Parse(link)
	if err != nil || parsed.Query().Get("X-Amz-SignedHeaders") != "content-length;host;if-none-match" || strings.Contains(strings.ToLower(link), "checksum") {
		t.Error(link, err)
	}
}
