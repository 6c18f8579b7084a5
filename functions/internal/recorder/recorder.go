// Package recorder opens the store with the login that may record runs and entities, and may not change knowledge.
package recorder

import (
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/database"
	"dqs/shared/catalog"
)

// FromEnv returns nil if the stack has no such login. A local run records in DQS_STORE.
func FromEnv(settings aws.Config) (*database.Lazy, error) {
	arn := os.Getenv("DQS_RECORDER_SECRET_ARN")
	if arn == "" && os.Getenv("DQS_SECRET_ARN") != "" {
		return nil, nil
	}
	return database.BySecret(settings, arn, catalog.Options{NoInstall: true})
}
