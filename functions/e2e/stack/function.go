package stack

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

// Function is one Lambda function. An emulator takes one call at a time, so
// calls at once start more of them, as Lambda would.
type Function struct {
	ARN string

	stack *Stack
	kind  Kind
	env   []string
	slots chan struct{}

	mutex   sync.Mutex
	idle    []string // addresses
	started []*process
	queued  [][]byte // events of asynchronous calls
}

// FunctionError is the error that a handler returned.
type FunctionError struct {
	Type    string `json:"errorType"`
	Message string `json:"errorMessage"`
}

func (e *FunctionError) Error() string { return e.Type + ": " + e.Message }

func (s *Stack) newFunction(deployment string, kind Kind, env []string) *Function {
	const mostInstances = 8
	name := deployment + "-" + string(kind)
	f := &Function{
		ARN: fmt.Sprintf("arn:aws:lambda:%s:%s:function:%s", region, account, name), stack: s, kind: kind,
		env:   append(append(s.Env(), "AWS_LAMBDA_FUNCTION_NAME="+name), env...),
		slots: make(chan struct{}, mostInstances),
	}
	s.functions.Store(f.ARN, f)
	return f
}

// Invoke returns the function's answer, or a *FunctionError.
func (f *Function) Invoke(ctx context.Context, event []byte) ([]byte, error) {
	f.slots <- struct{}{}
	defer func() { <-f.slots }()
	address, err := f.instance(ctx)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost,
		"http://"+address+"/2015-03-31/functions/function/invocations", bytes.NewReader(event))
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	f.mutex.Lock()
	f.idle = append(f.idle, address)
	f.mutex.Unlock()

	var failure FunctionError
	switch {
	case json.Unmarshal(answer, &failure) != nil:
		return nil, fmt.Errorf("the emulator answered %s: %s", response.Status, answer)
	case failure.Type != "":
		return nil, &failure
	}
	return answer, nil
}

func (f *Function) enqueue(event []byte) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.queued = append(f.queued, event)
}

// TakeQueued returns the events of asynchronous calls, which are the caller's to deliver.
func (f *Function) TakeQueued() (events [][]byte) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	events, f.queued = f.queued, nil
	return events
}

func (f *Function) instance(ctx context.Context) (address string, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if last := len(f.idle) - 1; last >= 0 {
		address, f.idle = f.idle[last], f.idle[:last]
		return address, nil
	}
	address, runtimeAPI := freeAddress(), freeAddress()
	emulator, err := f.stack.start("bin/aws-lambda-rie", f.env, "--log-level", "error",
		"--runtime-interface-emulator-address", address, "--runtime-api-address", runtimeAPI,
		f.stack.Bootstrap(f.kind))
	if err != nil {
		return "", err
	}
	f.started = append(f.started, emulator)
	// The emulator opens its two ports in either order, and a function exits if the runtime API is not there yet.
	return address, emulator.await(ctx, func() error {
		return cmp.Or(checkListening(runtimeAPI), checkListening(address))
	})
}

// Log returns what the function and its emulators have printed.
func (f *Function) Log() string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	var all strings.Builder
	for _, emulator := range f.started {
		all.WriteString(emulator.log())
	}
	return all.String()
}

// stop ends the emulators. A function exits by itself when its emulator is gone.
func (f *Function) stop() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, emulator := range f.started {
		emulator.stop()
	}
	f.idle = nil
}
