package deploy

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

const (
	root    = "../.."
	account = "111122223333"
	region  = "eu-central-1"

	secrets        = "arn:aws:secretsmanager:" + region + ":" + account + ":secret:"
	writerSecret   = secrets + "dqs-writer-AbCdEf"
	readerSecret   = secrets + "dqs-reader-GhIjKl"
	recorderSecret = secrets + "dqs-recorder-EfGhIj"
	dataSecret     = secrets + "dqs-data-YzAbCd"
	clientSecret   = secrets + "dqs-client-StUvWx"
	secretsKey     = "arn:aws:kms:" + region + ":" + account + ":key/1234abcd-12ab-34cd-56ef-1234567890ab"
)

// functions gives each function's folder by its logical id.
var functions = map[string]string{
	"ImportFunction": "import", "PublishFunction": "publish", "CleanseFunction": "cleanse", "MatchFunction": "match", "BulkFunction": "bulk", "SnapshotFunction": "snapshot",
	"ConsoleFunction": "console", "ConsoleJobFunction": "consolejob", "SignInFunction": "signin", "ApiFunction": "api",
}

// everyOption turns on each of the template's conditions.
var everyOption = map[string]string{
	"SecretsKmsKeyArn": secretsKey, "SubnetIds": "subnet-1,subnet-2", "SecurityGroupIds": "sg-1",
	"DatabaseCaFile": "global-bundle.pem", "NotificationEmail": "steward@example.com", "ImportConcurrency": "10",
	"Console": "enabled", "OidcClientSecretArn": clientSecret, "BulkSourceBucket": "lake", "DataSecretArn": dataSecret,
	"RecorderSecretArn": recorderSecret, "Api": "enabled", "ApiConcurrency": "20",
}

// stack is the template with its parameters given. It evaluates the intrinsic
// functions that the template uses, and fails the test on any other.
type stack struct {
	t      *testing.T
	values map[string]string

	Parameters map[string]struct {
		Type    string `yaml:"Type"`
		Default string `yaml:"Default"`
	} `yaml:"Parameters"`
	Conditions map[string]yaml.Node `yaml:"Conditions"`
	Globals    yaml.Node            `yaml:"Globals"`
	Resources  map[string]struct {
		Type          string            `yaml:"Type"`
		Condition     string            `yaml:"Condition"`
		Metadata      map[string]string `yaml:"Metadata"`
		IgnoreGlobals []string          `yaml:"IgnoreGlobals"`
		Properties    yaml.Node         `yaml:"Properties"`
	} `yaml:"Resources"`
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(root, path))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func loadStack(t *testing.T, parameters map[string]string) *stack {
	t.Helper()
	return parseStack(t, read(t, "template.yaml"), parameters)
}

func parseStack(t *testing.T, template []byte, parameters map[string]string) *stack {
	t.Helper()
	s := &stack{t: t, values: map[string]string{}}
	if err := yaml.Unmarshal(template, s); err != nil {
		t.Fatal(err)
	}
	for name, parameter := range s.Parameters {
		s.values[name] = parameter.Default
	}
	maps.Copy(s.values, map[string]string{
		"AWS::Partition": "aws", "AWS::AccountId": account, "AWS::Region": region, "AWS::StackName": "Mixed-Case",
		"WriterSecretArn": writerSecret, "ReaderSecretArn": readerSecret,
	})
	maps.Copy(s.values, parameters)
	return s
}

// ofType returns the logical ids of the resources that are created.
func (s *stack) ofType(kind string) (ids []string) {
	for id, resource := range s.Resources {
		if resource.Type == kind && (resource.Condition == "" || s.holds(resource.Condition)) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// withARN returns the logical id of the resource of that type and ARN.
func (s *stack) withARN(kind string, arn any) string {
	for _, id := range s.ofType(kind) {
		if s.arn(id) == arn {
			return id
		}
	}
	s.t.Fatalf("%v is no %s of the stack", arn, kind)
	return ""
}

// get returns a resource's property, or nil.
func (s *stack) get(id string, path ...string) any {
	resource, declared := s.Resources[id]
	if !declared {
		s.t.Fatalf("the template has no resource %s", id)
	}
	return s.at(&resource.Properties, path...)
}

// at evaluates only what is at the path, since the rest may refer back here.
func (s *stack) at(node *yaml.Node, path ...string) any {
	if len(path) == 0 {
		return s.evaluate(node)
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].Value == path[0] {
			return s.at(pair[1], path[1:]...)
		}
	}
	return nil
}

func (s *stack) environment(function string) map[string]any {
	variables := s.at(&s.Globals, "Function", "Environment", "Variables").(map[string]any)
	if slices.Contains(s.Resources[function].IgnoreGlobals, "Environment") {
		clear(variables)
	}
	maps.Copy(variables, s.get(function, "Environment", "Variables").(map[string]any))
	return variables
}

func (s *stack) holds(condition string) bool {
	node := s.Conditions[condition]
	return s.evaluate(&node).(bool)
}

var placeholder = regexp.MustCompile(`\$\{([^}]+)\}`)

// evaluate keeps every scalar as text, and returns nil for AWS::NoValue.
func (s *stack) evaluate(node *yaml.Node) any {
	argument := func(i int) any { return s.evaluate(node.Content[i]) }
	switch node.Tag {
	case "!!str", "!!int", "!!bool":
		return node.Value
	case "!!seq":
		items := []any{}
		for i := range node.Content {
			if item := argument(i); item != nil {
				items = append(items, item)
			}
		}
		return items
	case "!!map":
		fields := map[string]any{}
		for pair := range slices.Chunk(node.Content, 2) {
			fields[pair[0].Value] = s.evaluate(pair[1])
		}
		return fields
	case "!Ref", "!GetAtt":
		return s.lookUp(node.Value)
	case "!Sub":
		return placeholder.ReplaceAllStringFunc(node.Value, func(name string) string { return s.lookUp(name[2 : len(name)-1]).(string) })
	case "!If":
		if s.holds(node.Content[0].Value) {
			return argument(1)
		}
		return argument(2)
	case "!Condition":
		return s.holds(node.Value)
	case "!And":
		return argument(0).(bool) && argument(1).(bool)
	case "!Not":
		return !argument(0).(bool)
	case "!Equals":
		return argument(0) == argument(1)
	case "!Join":
		return strings.Join(argument(1).([]string), argument(0).(string))
	}
	s.t.Fatalf("template.yaml:%d: these tests cannot evaluate %s yet", node.Line, node.Tag)
	return nil
}

func (s *stack) lookUp(name string) any {
	if value, known := s.values[name]; known {
		if s.Parameters[name].Type == "CommaDelimitedList" {
			return strings.Split(value, ",")
		}
		return value
	}
	if name == "AWS::NoValue" {
		return nil
	}
	if id, isARN := strings.CutSuffix(name, ".Arn"); isARN {
		return s.arn(id)
	}
	if id, attribute, found := strings.Cut(name, "."); found {
		return "https://" + strings.ToLower(id+"."+attribute) + ".example"
	}
	switch s.Resources[name].Type {
	case "AWS::Cognito::UserPoolClient":
		return name
	case "AWS::S3::Bucket":
		return s.get(name, "BucketName")
	case "AWS::Logs::LogGroup":
		return s.get(name, "LogGroupName")
	case "AWS::SNS::Topic", "AWS::IAM::ManagedPolicy", "AWS::Serverless::StateMachine", "AWS::SecretsManager::Secret":
		return s.arn(name)
	}
	s.t.Fatalf("these tests cannot resolve %s", name)
	return nil
}

// arn uses the logical id where CloudFormation would make up a name.
func (s *stack) arn(id string) string {
	const here = ":" + region + ":" + account + ":"
	switch s.Resources[id].Type {
	case "AWS::S3::Bucket":
		return "arn:aws:s3:::" + s.get(id, "BucketName").(string)
	case "AWS::Logs::LogGroup":
		return "arn:aws:logs" + here + "log-group:" + s.get(id, "LogGroupName").(string) + ":*"
	case "AWS::Serverless::StateMachine":
		return "arn:aws:states" + here + "stateMachine:" + s.get(id, "Name").(string)
	case "AWS::Serverless::Function":
		return "arn:aws:lambda" + here + "function:" + id
	case "AWS::SNS::Topic":
		return "arn:aws:sns" + here + id
	case "AWS::SecretsManager::Secret":
		return secrets + id + "-AbCdEf"
	case "AWS::SQS::Queue":
		return "arn:aws:sqs" + here + id
	case "AWS::IAM::Role":
		return "arn:aws:iam::" + account + ":role/" + id
	case "AWS::IAM::ManagedPolicy":
		return "arn:aws:iam::" + account + ":policy/" + id
	}
	s.t.Fatalf("these tests know no ARN for %s", id)
	return ""
}
