// Package stack runs the built functions and the state machine on loopback:
// SeaweedFS is S3, moto is Step Functions, SNS, SQS and Secrets Manager, and
// AWS's runtime interface emulator is Lambda. It serves the project's own tests
// and make local, and is no part of the product's interface.
package stack

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"golang.org/x/sync/errgroup"
)

const (
	region     = "us-east-1"
	account    = "123456789012" // moto's default
	credential = "local"
)

// Stack is the servers, which any number of deployments share.
type Stack struct {
	Dir        string // for logs and data; Stop removes it
	S3URL      string
	GatewayURL string // every service but S3
	S3         *s3.Client
	Secrets    *secretsmanager.Client

	root      string
	motoURL   string
	sockets   []string // that SeaweedFS leaves in /tmp, where no flag moves them
	gateway   *httptest.Server
	sfn       *sfn.Client
	sns       *sns.Client
	sqs       *sqs.Client
	processes sync.Map // *process to nothing
	functions sync.Map // name to *Function
	workflows sync.Map // ARN to *Workflow
}

// Start builds the functions of the checkout at root, and starts the servers.
func Start(ctx context.Context, root string) (*Stack, error) {
	dir, err := os.MkdirTemp("", "dqs-stack-")
	if err != nil {
		return nil, err
	}
	s := &Stack{Dir: dir, root: root, S3URL: "http://" + freeAddress(), motoURL: "http://" + freeAddress()}
	s.startGateway()
	s.S3 = s3.NewFromConfig(clientConfig(s.S3URL), func(o *s3.Options) {
		o.UsePathStyle, o.DisableLogOutputChecksumValidationSkipped = true, true
	})
	moto := clientConfig(s.motoURL)
	s.Secrets, s.sfn = secretsmanager.NewFromConfig(moto), sfn.NewFromConfig(moto)
	s.sns, s.sqs = sns.NewFromConfig(moto), sqs.NewFromConfig(moto)

	var group errgroup.Group
	for _, step := range []func(context.Context) error{s.build, s.startS3, s.startMoto} {
		group.Go(func() error { return step(ctx) })
	}
	if err := group.Wait(); err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

// Stop ends the processes that the stack started, and no others.
func (s *Stack) Stop() error {
	for p := range s.processes.Range {
		p.(*process).stop()
	}
	s.gateway.CloseClientConnections()
	s.gateway.Close()
	for _, socket := range s.sockets {
		_ = os.Remove(socket) // it may not have got that far
	}
	return os.RemoveAll(s.Dir)
}

// Env is a whole environment for a process, with nothing of the caller's in it,
// so that no real credential or endpoint can be picked up.
func (s *Stack) Env() []string {
	return append(s.bareEnv(),
		"AWS_ACCESS_KEY_ID="+credential, "AWS_SECRET_ACCESS_KEY="+credential, "AWS_REGION="+region,
		"AWS_ENDPOINT_URL="+s.GatewayURL, "AWS_ENDPOINT_URL_S3="+s.S3URL)
}

func (s *Stack) bareEnv() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.Dir, "TMPDIR=" + s.Dir, "AWS_EC2_METADATA_DISABLED=true"}
}

func clientConfig(endpoint string) aws.Config {
	credentials := func(context.Context) (aws.Credentials, error) {
		return aws.Credentials{AccessKeyID: credential, SecretAccessKey: credential}, nil
	}
	return aws.Config{Region: region, BaseEndpoint: &endpoint, Credentials: aws.CredentialsProviderFunc(credentials)}
}

func (s *Stack) startS3(ctx context.Context) error {
	data := filepath.Join(s.Dir, "s3")
	if err := os.Mkdir(data, 0o700); err != nil {
		return err
	}
	args := []string{
		"server", "-dir=" + data, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false",
		// each bucket takes volumes of its own
		"-master.volumeSizeLimitMB=256", "-volume.max=5000", "-volume.minFreeSpace=0",
		"-s3", "-s3.port=" + port(s.S3URL), "-s3.port.iceberg=0", "-s3.iam=false", "-s3.allowedOrigins=" + s.S3URL,
		"-s3.localSocket=" + filepath.Join(data, "s3.sock"), "-filer.localSocket=" + filepath.Join(data, "filer.sock"),
	}
	for _, server := range []string{"master", "volume", "filer"} {
		args = append(args, "-"+server+".port="+port(freeAddress()))
	}
	for _, server := range []string{"master", "volume", "filer", "s3"} {
		grpc := port(freeAddress())
		args = append(args, "-"+server+".port.grpc="+grpc)
		s.sockets = append(s.sockets, "/tmp/seaweedfs-"+server+"-grpc-"+grpc+".sock")
	}
	// Given no credentials it asks for none, so that curl can drop a file.
	weed, err := s.start("conda/bin/weed", append(s.bareEnv(), "WEED_MASTER_VOLUME_GROWTH_COPY_1=1"), args...)
	if err != nil {
		return err
	}
	return weed.await(ctx, func() error { return send(ctx, http.MethodGet, s.S3URL, "") })
}

func (s *Stack) startMoto(ctx context.Context) error {
	// A state machine's tasks go to MOTO_PORT, which is how they reach our functions.
	moto, err := s.start("conda/bin/moto_server", append(s.Env(), "MOTO_PORT="+port(s.GatewayURL)),
		"-H", "127.0.0.1", "-p", port(s.motoURL))
	if err != nil {
		return err
	}
	return moto.await(ctx, func() error {
		return send(ctx, http.MethodPost, s.motoURL+"/moto-api/config",
			`{"stepfunctions": {"execute_state_machine": true}}`)
	})
}

func send(ctx context.Context, method, url, body string) error {
	request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s answered %s", url, response.Status)
	}
	return errors.Join(err, response.Body.Close())
}
