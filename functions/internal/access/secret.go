package access

import (
	"context"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
)

// Secret returns a function that reads a secret's text. A change to the secret takes effect within a minute.
// The function needs no lock, since Lambda hands a process one event at a time.
func Secret(settings aws.Config, arn string) func(context.Context) (string, error) {
	client := secretsmanager.NewFromConfig(settings)
	var text string
	var read time.Time
	return func(ctx context.Context) (string, error) {
		// Use the wall clock, which keeps running while the process is frozen.
		if time.Since(read.Round(0)) < time.Minute {
			return text, nil
		}
		secret, err := client.GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &arn})
		if err != nil {
			return "", fmt.Errorf("reading the secret %s: %w", arn, err)
		}
		text, read = aws.ToString(secret.SecretString), time.Now()
		return text, nil
	}
}
