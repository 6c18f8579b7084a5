// Package workflow starts executions of the state machine.
package workflow

import (
	"context"
	"encoding/json"
	"errors"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"

	"dqs/functions/internal/fault"
)

// Machine is the state machine.
type Machine struct {
	client *sfn.Client
	arn    string
}

// FromEnv takes it from DQS_STATE_MACHINE_ARN. Without that, no execution is started.
func FromEnv(settings aws.Config) Machine {
	return Machine{client: sfn.NewFromConfig(settings), arn: os.Getenv("DQS_STATE_MACHINE_ARN")}
}

// Start is safe to repeat under the same name.
func Start[T any](ctx context.Context, m Machine, name string, input T) error {
	if m.arn == "" {
		return nil
	}
	encoded, err := json.Marshal(input)
	if err != nil {
		return err
	}
	_, err = m.client.StartExecution(ctx, &sfn.StartExecutionInput{
		StateMachineArn: &m.arn, Name: &name, Input: new(string(encoded)),
	})
	if _, started := errors.AsType[*types.ExecutionAlreadyExists](err); err != nil && !started {
		return fault.Workflow.Errorf("starting the execution: %w", err)
	}
	return nil
}
