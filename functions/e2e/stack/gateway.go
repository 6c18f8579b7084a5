package stack

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"

	"github.com/aws/smithy-go"
)

// startGateway joins moto and the emulators into one AWS endpoint.
func (s *Stack) startGateway() {
	moto := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "127.0.0.1:" + port(s.motoURL)})
	routes := http.NewServeMux()
	routes.HandleFunc("POST /2015-03-31/functions/{arn}/invocations", s.serveInvoke)
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Amz-Target") == "AWSStepFunctions.StartExecution" {
			s.serveStartExecution(w, r)
			return
		}
		moto.ServeHTTP(w, r)
	})
	s.gateway = httptest.NewServer(routes)
	s.GatewayURL = s.gateway.URL
}

// serveInvoke adds the header that marks a function's error, which the emulator leaves out.
func (s *Stack) serveInvoke(w http.ResponseWriter, r *http.Request) {
	function, found := s.functions.Load(r.PathValue("arn"))
	event, err := io.ReadAll(r.Body)
	if !found || err != nil {
		refuse(w, "ResourceNotFoundException", "there is no function "+r.PathValue("arn"))
		return
	}
	// moto leaves a task's InvocationType out, so the one asynchronous call is known by its event.
	if function.(*Function).kind == Snapshot && string(event) == "{}" {
		function.(*Function).enqueue(event)
		reply(w, struct{}{})
		return
	}
	answer, err := function.(*Function).Invoke(r.Context(), event)
	if failure, ok := errors.AsType[*FunctionError](err); ok {
		w.Header().Set("X-Amz-Function-Error", "Unhandled")
		reply(w, failure)
	} else if err != nil {
		refuse(w, "ServiceException", err.Error())
	} else {
		reply(w, json.RawMessage(answer))
	}
}

func (s *Stack) serveStartExecution(w http.ResponseWriter, r *http.Request) {
	var call struct{ StateMachineArn, Name, Input string }
	err := json.NewDecoder(r.Body).Decode(&call)
	workflow, found := s.workflows.Load(call.StateMachineArn)
	if !found || err != nil {
		refuse(w, "StateMachineDoesNotExist", "there is no state machine "+call.StateMachineArn)
		return
	}
	arn, err := workflow.(*Workflow).Start(r.Context(), call.Name, call.Input)
	if failure, ok := errors.AsType[smithy.APIError](err); ok {
		refuse(w, failure.ErrorCode(), failure.ErrorMessage())
	} else if err != nil {
		refuse(w, "InternalFailure", err.Error())
	} else {
		reply(w, map[string]string{"executionArn": arn})
	}
}

func refuse(w http.ResponseWriter, code, message string) {
	w.Header().Set("X-Amzn-ErrorType", code)
	w.WriteHeader(http.StatusBadRequest)
	reply(w, map[string]string{"message": message})
}

func reply(w http.ResponseWriter, body any) {
	_ = json.NewEncoder(w).Encode(body) // fails only if the caller has gone
}
