package stack

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// Workflow is a state machine. moto runs only one execution of a state
// machine, so each execution name gets a copy in an account of its own. A name
// that is used again meets the same copy, and moto refuses it as AWS would.
type Workflow struct {
	ARN string

	stack      *Stack
	definition string

	mutex    sync.Mutex
	machines map[string]string // by execution name
	started  []string          // executions' ARNs
}

// Execution is one that has ended.
type Execution struct {
	Name         string
	Succeeded    bool
	Output       string
	Error, Cause string
	States       []string // as they were entered
	TaskErrors   []string // of every attempt
}

var (
	retryPace   = regexp.MustCompile(`"(IntervalSeconds|BackoffRate)": \d+`)
	lastAccount atomic.Int64
)

// define fills in a workflow file as the template does. Its one other change
// is that a retry waits a second and no longer.
func (w *Workflow) define(file string, substitutions ...string) error {
	content, err := os.ReadFile(filepath.Join(w.stack.root, "functions", file))
	w.definition = retryPace.ReplaceAllString(strings.NewReplacer(substitutions...).Replace(string(content)), `"$1": 1`)
	return err
}

// Start starts an execution, and returns its ARN. An empty name is made up.
func (w *Workflow) Start(ctx context.Context, name, input string) (string, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if name == "" {
		name = rand.Text()
	}
	if w.machines[name] == "" {
		role := fmt.Sprintf("arn:aws:iam::%012d:role/workflow", lastAccount.Add(1))
		created, err := w.stack.sfn.CreateStateMachine(ctx, &sfn.CreateStateMachineInput{
			Name: new("workflow"), Definition: &w.definition, RoleArn: &role,
		}, inAccountOf(role))
		if err != nil {
			return "", err
		}
		w.machines[name] = aws.ToString(created.StateMachineArn)
	}
	machine := w.machines[name]
	started, err := w.stack.sfn.StartExecution(ctx, &sfn.StartExecutionInput{
		StateMachineArn: &machine, Name: &name, Input: &input,
	}, inAccountOf(machine))
	if err != nil {
		return "", err
	}
	arn := aws.ToString(started.ExecutionArn)
	if !slices.Contains(w.started, arn) {
		w.started = append(w.started, arn)
	}
	return arn, nil
}

// Started returns the executions' ARNs, oldest first.
func (w *Workflow) Started() []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return slices.Clone(w.started)
}

// Await returns an execution once it has ended.
func (w *Workflow) Await(ctx context.Context, arn string) (Execution, error) {
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, 500*time.Millisecond) {
		time.Sleep(pause)
		described, err := w.stack.sfn.DescribeExecution(ctx,
			&sfn.DescribeExecutionInput{ExecutionArn: &arn}, inAccountOf(arn))
		if err != nil {
			return Execution{}, err
		}
		if described.Status == types.ExecutionStatusRunning {
			continue
		}
		execution := Execution{
			Name: aws.ToString(described.Name), Succeeded: described.Status == types.ExecutionStatusSucceeded,
			Output: aws.ToString(described.Output),
			Error:  aws.ToString(described.Error), Cause: aws.ToString(described.Cause),
		}
		history, err := w.stack.sfn.GetExecutionHistory(ctx,
			&sfn.GetExecutionHistoryInput{ExecutionArn: &arn}, inAccountOf(arn))
		if err != nil {
			return Execution{}, err
		}
		for _, event := range history.Events {
			if entered := event.StateEnteredEventDetails; entered != nil {
				execution.States = append(execution.States, aws.ToString(entered.Name))
			}
			if failed := event.TaskFailedEventDetails; failed != nil {
				execution.TaskErrors = append(execution.TaskErrors, aws.ToString(failed.Error))
			}
		}
		return execution, nil
	}
}

func inAccountOf(arn string) func(*sfn.Options) {
	return sfn.WithAPIOptions(smithyhttp.SetHeaderValue("x-moto-account-id", strings.Split(arn, ":")[4]))
}
