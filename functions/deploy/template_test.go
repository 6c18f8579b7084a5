package deploy

import (
	"encoding/json"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTemplateDeclaresExactlyWhatEachFunctionReads(t *testing.T) {
	s := loadStack(t, everyOption)
	for function, folder := range functions {
		want := findInSource(t, folder, regexp.MustCompile(`os\.(?:Getenv|LookupEnv)\("(\w+)"\)`))
		want = slices.DeleteFunc(want, func(name string) bool { return strings.HasPrefix(name, "AWS_LAMBDA_") }) // Lambda's own
		if function != "SignInFunction" && function != "ApiFunction" {
			want = append(want, "AWS_ENDPOINT_URL_S3") // read by the SDK
		}
		slices.Sort(want)
		if declared := slices.Sorted(maps.Keys(s.environment(function))); !slices.Equal(declared, want) {
			t.Errorf("%s declares %v, but reads %v", function, declared, want)
		}
	}
}

func TestDeployedFunctionsUseTheStacksOwnResources(t *testing.T) {
	s := loadStack(t, everyOption)
	for function := range functions {
		want := map[string]any{
			"DQS_STORE": "", "AWS_ENDPOINT_URL_S3": "", "DQS_SECRET_ARN": writerSecret,
			"DQS_RESULTS_BUCKET": s.get("ResultsBucket", "BucketName"), "DQS_CA_FILE": "/var/task/global-bundle.pem",
		}
		switch function {
		case "SignInFunction":
			want = map[string]any{"DQS_SECRET_ARN": nil, "DQS_SESSION_KEY_ARN": s.environment("ConsoleFunction")["DQS_SESSION_KEY_ARN"]}
		case "ImportFunction", "SnapshotFunction", "ConsoleFunction":
			want["DQS_STATE_MACHINE_ARN"] = s.arn("Workflow")
		case "ApiFunction":
			want["DQS_RESULTS_BUCKET"], want["AWS_ENDPOINT_URL_S3"] = nil, nil
		case "BulkFunction":
			want = map[string]any{"DQS_SECRET_ARN": nil, "DQS_RESULTS_BUCKET": want["DQS_RESULTS_BUCKET"]}
		case "CleanseFunction", "MatchFunction":
			want["DQS_SECRET_ARN"] = readerSecret
		}
		for name, value := range want {
			if got := s.environment(function)[name]; got != value {
				t.Errorf("%s: %s is %q, want %q", function, name, got, value)
			}
		}
	}
}

func TestLocalEnvironmentSetsOnlyDeclaredVariablesAndBlanksTheARNs(t *testing.T) {
	var local map[string]map[string]string
	if err := json.Unmarshal(read(t, "events/env.json"), &local); err != nil {
		t.Fatal(err)
	}
	s := loadStack(t, nil)
	for _, function := range s.ofType("AWS::Serverless::Function") {
		declared := s.environment(function)
		for name := range local[function] {
			if declared[name] == nil {
				t.Errorf("%s does not declare %s, so sam local invoke would ignore it", function, name)
			}
		}
		for name := range declared {
			if value, set := local[function][name]; strings.HasSuffix(name, "_ARN") && (!set || value != "") {
				t.Errorf("env.json must blank %s of %s, or the function would call AWS", name, function)
			}
		}
		for _, name := range []string{"DQS_STORE", "DQS_RESULTS_BUCKET", "AWS_ENDPOINT_URL_S3"} {
			if local[function][name] == "" && declared[name] != nil {
				t.Errorf("env.json must set %s of %s", name, function)
			}
		}
	}
}

func TestMakeBuildsEachFunctionForEitherArchitecture(t *testing.T) {
	s := loadStack(t, everyOption)
	declared := s.ofType("AWS::Serverless::Function")
	if known := slices.Sorted(maps.Keys(functions)); !slices.Equal(declared, known) {
		t.Fatalf("the template has %v, but these tests know %v", declared, known)
	}
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip("skipped: make is not installed")
	}
	for _, function := range declared {
		if method := s.Resources[function].Metadata["BuildMethod"]; method != "makefile" {
			t.Errorf("%s has BuildMethod %q", function, method)
		}
		for arch, goArch := range map[string]string{"x86_64": "amd64", "arm64": "arm64"} {
			commands, err := exec.Command("make", "-n", "-C", root, "build-"+function, "ARCH="+arch, "ARTIFACTS_DIR=out").CombinedOutput()
			for _, want := range []string{"GOOS=linux GOARCH=" + goArch, `"out/bootstrap" ./functions/` + functions[function]} {
				if err != nil || !strings.Contains(string(commands), want) {
					t.Errorf("build-%s for %s lacks %q (%v):\n%s", function, arch, want, err, commands)
				}
			}
		}
	}
}

func TestSubstitutionsMatchTheWorkflowInAnyPartition(t *testing.T) {
	s := loadStack(t, map[string]string{"AWS::Partition": "aws-us-gov", "Console": "enabled"})
	for _, machine := range s.ofType("AWS::Serverless::StateMachine") {
		checkSubstitutions(t, s, machine)
	}
}

func checkSubstitutions(t *testing.T, s *stack, machine string) {
	definition := string(read(t, s.get(machine, "DefinitionUri").(string)))
	used := map[string]any{}
	for _, match := range placeholder.FindAllStringSubmatch(definition, -1) {
		if resource, isARN := strings.CutSuffix(match[1], "Arn"); isARN {
			used[match[1]] = s.arn(resource)
		} else {
			used[match[1]] = "arn:aws-us-gov:states:::" + map[string]string{"InvokeFunction": "lambda:invoke", "PublishMessage": "sns:publish"}[match[1]]
		}
	}
	if given := s.get(machine, "DefinitionSubstitutions").(map[string]any); !maps.Equal(given, used) {
		t.Errorf("the template gives %v, but the workflow needs %v", given, used)
	}
	if strings.Contains(definition+string(read(t, "template.yaml")), "arn:aws:") {
		t.Error("an ARN has the partition written out")
	}
}

func TestTheEmailGetsExactlyWhatSomeoneMustActOn(t *testing.T) {
	var workflow struct {
		States map[string]struct {
			Parameters struct {
				MessageAttributes map[string]struct{ StringValue string }
			}
		}
	}
	if err := json.Unmarshal(read(t, "functions/workflow.asl.json"), &workflow); err != nil {
		t.Fatal(err)
	}
	filter := loadStack(t, everyOption).get("TopicEmail", "FilterPolicy").(map[string]any)
	var mailed []string
	for name, state := range workflow.States {
		passes := true
		for attribute, allowed := range filter {
			passes = passes && slices.Contains(allowed.([]any), any(state.Parameters.MessageAttributes[attribute].StringValue))
		}
		if passes {
			mailed = append(mailed, name)
		}
	}
	slices.Sort(mailed)
	if got := strings.Join(mailed, " "); got != "NotifyBlocked NotifyConflict NotifyFailed NotifyFault NotifyHeld NotifyWarned" {
		t.Errorf("the e-mail gets %s", got)
	}
}

func TestBucketsArePrivateEncryptedAndVersioned(t *testing.T) {
	s := loadStack(t, nil)
	for _, bucket := range []string{"DropBucket", "ResultsBucket"} {
		for _, block := range []string{"BlockPublicAcls", "BlockPublicPolicy", "IgnorePublicAcls", "RestrictPublicBuckets"} {
			if s.get(bucket, "PublicAccessBlockConfiguration", block) != "true" {
				t.Errorf("%s lacks %s", bucket, block)
			}
		}
		if s.get(bucket, "BucketEncryption") == nil || s.get(bucket, "VersioningConfiguration", "Status") != "Enabled" {
			t.Errorf("%s must be encrypted and versioned", bucket)
		}
	}
}

func TestBucketNamesFitInTheRegionWithTheLongestName(t *testing.T) {
	s := loadStack(t, map[string]string{"BucketPrefix": strings.Repeat("x", 24), "AWS::Region": "ap-southeast-1"})
	for _, bucket := range []string{"DropBucket", "ResultsBucket"} {
		if name := s.get(bucket, "BucketName").(string); !regexp.MustCompile(`^[a-z0-9-]{3,63}$`).MatchString(name) {
			t.Errorf("%q is not a bucket's name", name)
		}
	}
}

func TestNoSnapshotExpires(t *testing.T) {
	snapshotKey := "published/Geo/latest.json"
	for _, rule := range loadStack(t, nil).get("ResultsBucket", "LifecycleConfiguration", "Rules").([]any) {
		prefix, _ := rule.(map[string]any)["Prefix"].(string)
		if rule.(map[string]any)["ExpirationInDays"] != nil && strings.HasPrefix(snapshotKey, prefix) {
			t.Error(rule)
		}
	}
}

func TestTheConsoleIsOffUntilItIsEnabled(t *testing.T) {
	for _, kind := range []string{"AWS::ApiGatewayV2::Api", "AWS::Cognito::UserPool", "AWS::SecretsManager::Secret"} {
		if off, on := loadStack(t, nil).ofType(kind), loadStack(t, map[string]string{"Console": "enabled"}).ofType(kind); len(off) != 0 || len(on) != 1 {
			t.Errorf("%s: %v, and then %v", kind, off, on)
		}
	}
	own := loadStack(t, map[string]string{"Console": "enabled", "OidcIssuer": "https://id.example"})
	if len(own.ofType("AWS::Cognito::UserPool")) > 0 || own.environment("SignInFunction")["DQS_OIDC_ISSUER"] != "https://id.example" {
		t.Error("a provider of the company's own does not take Cognito's place")
	}
}

func TestTheAPINeedsNoConsoleAndIsThrottled(t *testing.T) {
	s := loadStack(t, map[string]string{"Api": "enabled", "ApiRateLimit": "7"})
	stages := s.ofType("AWS::ApiGatewayV2::Stage")
	if len(stages) != 1 || s.get(stages[0], "DefaultRouteSettings", "ThrottlingRateLimit") != "7" {
		t.Errorf("the stages are %v", stages)
	}
	if functions := s.ofType("AWS::Serverless::Function"); !slices.Contains(functions, "ApiFunction") || slices.Contains(functions, "ConsoleFunction") {
		t.Errorf("the functions are %v", functions)
	}
}
