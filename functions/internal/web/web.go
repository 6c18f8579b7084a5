// Package web serves the console and the API behind API Gateway's HTTP API.
package web

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambdaurl"

	"dqs/functions/internal/fault"
	"dqs/functions/internal/invocation"
)

// MostLoadedRecords is the largest entity set that a cold function can load well within a request's time and memory.
const MostLoadedRecords = 200_000

// Response is a function's answer to the gateway.
type Response = events.APIGatewayV2HTTPResponse

// Serve answers the gateway's events, which are those of a function URL. Its answers are not streamed.
func Serve(handler http.Handler) invocation.Handler[Response] {
	serve := lambdaurl.Wrap(handler)
	return func(ctx context.Context, _ *slog.Logger, event json.RawMessage) (Response, error) {
		var request events.LambdaFunctionURLRequest
		if json.Unmarshal(event, &request) != nil ||
			request.RequestContext.HTTP.Method == "" || request.Headers == nil {
			return Response{}, fault.InvalidEvent.Errorf(
				"the event must be an HTTP API's request, in the payload format 2.0")
		}
		request.Headers["cookie"] = strings.Join(request.Cookies, "; ")
		answer, err := serve(ctx, &request)
		if err != nil {
			return Response{StatusCode: http.StatusBadRequest}, nil // it could not make a request of it
		}
		body, err := io.ReadAll(answer.Body)
		return Response{
			StatusCode:      answer.StatusCode,
			Headers:         answer.Headers,
			Cookies:         answer.Cookies,
			Body:            base64.StdEncoding.EncodeToString(body),
			IsBase64Encoded: true,
		}, err
	}
}
