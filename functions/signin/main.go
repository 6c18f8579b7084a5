// The sign-in function talks to the OpenID provider, and hands the browser a signed
// session. It runs outside the VPC, which may have no way to the provider, and has no data.
package main

import (
	"os"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/access"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/web"
	"dqs/shared/console/signin"
)

func main() { invocation.Start(build) }

func build(settings aws.Config) (invocation.Handler[web.Response], error) {
	admission := access.FromEnv(settings)
	admission.Provider = &signin.Provider{
		Issuer:      os.Getenv("DQS_OIDC_ISSUER"),
		ClientID:    os.Getenv("DQS_OIDC_CLIENT_ID"),
		Scopes:      strings.Fields(os.Getenv("DQS_OIDC_SCOPES")),
		GroupsClaim: os.Getenv("DQS_OIDC_GROUPS_CLAIM"),
		Viewers:     os.Getenv("DQS_OIDC_VIEWERS"),
		Editors:     os.Getenv("DQS_OIDC_EDITORS"),
		Publishers:  os.Getenv("DQS_OIDC_PUBLISHERS"),
	}
	if arn := os.Getenv("DQS_OIDC_CLIENT_SECRET_ARN"); arn != "" {
		admission.Provider.ClientSecret = access.Secret(settings, arn)
	}
	handler, err := signin.New(admission, invocation.NewLog())
	return web.Serve(handler), err
}
