package stack

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/aws/aws-lambda-go/events"
)

// ServeHTTP does what an HTTP API of API Gateway does in front of the function.
func (f *Function) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	response, err := f.invokeAsGateway(r)
	if err != nil {
		http.Error(out, err.Error(), http.StatusBadGateway)
		return
	}
	for name, value := range response.Headers {
		out.Header().Set(name, value)
	}
	out.Header()["Set-Cookie"] = response.Cookies
	out.WriteHeader(response.StatusCode)
	// fails only if the caller has gone
	_, _ = io.Copy(out, base64.NewDecoder(base64.StdEncoding, strings.NewReader(response.Body)))
}

// invokeAsGateway uses the payload format 2.0, which has the cookies apart from the headers.
func (f *Function) invokeAsGateway(r *http.Request) (response events.APIGatewayV2HTTPResponse, err error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return response, err
	}
	request := events.APIGatewayV2HTTPRequest{
		Version:         "2.0",
		RawPath:         r.URL.EscapedPath(),
		RawQueryString:  r.URL.RawQuery,
		Headers:         map[string]string{"host": r.Host},
		Body:            base64.StdEncoding.EncodeToString(body),
		IsBase64Encoded: true,
	}
	request.RequestContext.DomainName = r.Host
	request.RequestContext.HTTP.Method = r.Method
	for name, values := range r.Header {
		request.Headers[strings.ToLower(name)] = strings.Join(values, ",")
	}
	delete(request.Headers, "cookie")
	for _, cookie := range r.Cookies() {
		request.Cookies = append(request.Cookies, cookie.String())
	}
	event, _ := json.Marshal(request) // these types cannot fail
	// Lambda finishes a call whose caller has gone.
	answer, err := f.Invoke(context.WithoutCancel(r.Context()), event)
	if err != nil {
		return response, err
	}
	err = json.Unmarshal(answer, &response)
	return response, err
}
