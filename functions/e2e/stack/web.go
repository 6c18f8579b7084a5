package stack

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/oauth2-proxy/mockoidc"

	"dqs/shared/testkit/provider"
)

// Web is the console: what API Gateway does, its two functions, and an OpenID provider.
type Web struct {
	URL             string
	Console, SignIn *Function
	SessionKey      []byte

	provider *mockoidc.MockOIDC
	gateway  *httptest.Server
}

// ServeConsole adds what the template's Console parameter does. As there, the
// sign-in function knows no store, and the console function no provider. The client is a public one,
// like the template's Cognito client, unless it is to have a secret.
func (s *Stack) ServeConsole(ctx context.Context, d *Deployment, withClientSecret bool) (err error) {
	w := &Web{SessionKey: []byte(rand.Text() + rand.Text())}
	if w.provider, err = (provider.Options{PublicClient: !withClientSecret}).Start(); err != nil {
		return err
	}
	w.gateway = httptest.NewServer(w)
	w.URL = w.gateway.URL
	key, keyErr := s.addSecret(ctx, string(w.SessionKey))
	var clientSecret string
	var secretErr error
	if withClientSecret {
		clientSecret, secretErr = s.addSecret(ctx, w.provider.ClientSecret)
	}
	access := []string{"DQS_CONSOLE_URL=" + w.URL, "DQS_SESSION_KEY_ARN=" + key}
	w.Console = s.newFunction(d.name, Console, append(access, d.env...))
	w.SignIn = s.newFunction(d.name, SignIn, append(access,
		"DQS_OIDC_ISSUER="+w.provider.Issuer(),
		"DQS_OIDC_CLIENT_ID="+w.provider.ClientID,
		"DQS_OIDC_CLIENT_SECRET_ARN="+clientSecret,
		"DQS_OIDC_SCOPES="+provider.Scope))
	d.Web = w
	rule := types.CORSRule{
		AllowedOrigins: []string{w.URL}, AllowedMethods: []string{"PUT"},
		AllowedHeaders: []string{"content-type", "if-none-match"},
	}
	_, err = s.S3.PutBucketCors(ctx, &s3.PutBucketCorsInput{
		Bucket: &d.Results.Name, CORSConfiguration: &types.CORSConfiguration{CORSRules: []types.CORSRule{rule}},
	})
	return errors.Join(keyErr, secretErr, err)
}

func (s *Stack) addSecret(ctx context.Context, text string) (arn string, err error) {
	secret, err := s.Secrets.CreateSecret(ctx, &secretsmanager.CreateSecretInput{
		Name: new(rand.Text()), SecretString: &text,
	})
	if err != nil {
		return "", err
	}
	return *secret.ARN, nil
}

func (w *Web) stop() {
	w.gateway.CloseClientConnections()
	w.gateway.Close()
	_ = w.provider.Shutdown() // it holds nothing
}

func (w *Web) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	function := w.Console
	if r.Method == http.MethodGet && strings.HasPrefix(r.URL.Path, "/auth/") {
		function = w.SignIn
	}
	function.ServeHTTP(out, r)
}
