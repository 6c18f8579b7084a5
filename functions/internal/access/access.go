// Package access has what the console's functions need in order to check and issue sessions.
package access

import (
	"context"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/shared/console/signin"
)

// FromEnv takes the address from DQS_CONSOLE_URL, and the sessions' key from DQS_SESSION_KEY_ARN.
func FromEnv(settings aws.Config) signin.Access {
	key := Secret(settings, os.Getenv("DQS_SESSION_KEY_ARN"))
	return signin.Access{
		URL: os.Getenv("DQS_CONSOLE_URL"),
		Key: func(ctx context.Context) ([]byte, error) {
			text, err := key(ctx)
			return []byte(text), err
		},
	}
}
