//go:build lint

package deploy

import (
	"bytes"
	"dqs/shared/testkit"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// The principals, by the logical id of what carries their permissions.
const (
	importer  = "ImportFunction"
	publisher = "PublishFunction"
	cleanser  = "CleanseFunction"
	matcher   = "MatchFunction"
	bulk      = "BulkFunction"
	bulkFlow  = "BulkWorkflow"
	snapshots = "SnapshotFunction"
	pages     = "ConsoleFunction"
	jobs      = "ConsoleJobFunction"
	signIn    = "SignInFunction"
	api       = "ApiFunction"
	consumer  = "PublishedReaderPolicy"
	workflow  = "Workflow"
	steward   = "StewardPolicy"
)

// call is one request, which every principal is tried with.
type call struct {
	action, resource string
	context          map[string]string
	allowed          []string // all the others must be refused
}

func (c call) with(key, value string) call {
	c.context = maps.Collect(maps.All(c.context))
	c.context[key] = value
	return c
}

// policies returns a principal's policy documents, through the role that the
// template really gives it.
func (s *stack) policies(principal string) (documents []map[string]any) {
	add := func(document any) {
		documents = append(documents, map[string]any{"name": fmt.Sprint(len(documents)), "policy": document})
	}
	if principal == steward || principal == consumer {
		add(s.get(principal, "PolicyDocument"))
		return documents
	}
	role := s.withARN("AWS::IAM::Role", s.get(principal, "Role"))
	for _, inline := range s.get(role, "Policies").([]any) {
		add(inline.(map[string]any)["PolicyDocument"])
	}
	managed, _ := s.get(role, "ManagedPolicyArns").([]any)
	for _, arn := range managed {
		add(s.get(s.withARN("AWS::IAM::ManagedPolicy", arn), "PolicyDocument"))
	}
	return documents
}

func (s *stack) bucketPolicy(resource string) any {
	bucket, _, _ := strings.Cut(strings.TrimPrefix(resource, "arn:aws:s3:::"), "/")
	for _, id := range s.ofType("AWS::S3::BucketPolicy") {
		if s.get(id, "Bucket") == bucket {
			return s.get(id, "PolicyDocument")
		}
	}
	return nil
}

// wrongVerdicts describes each call that a principal may make but should not,
// or should but may not.
func (s *stack) wrongVerdicts(calls []call) (wrong []string) {
	principals := append(s.ofType("AWS::Serverless::Function"), workflow, bulkFlow, steward, consumer)
	var simulations []map[string]any
	for _, c := range calls {
		context := map[string]string{"aws:SecureTransport": "true"}
		maps.Copy(context, c.context)
		for _, principal := range principals {
			simulation := map[string]any{
				"request": map[string]any{
					"principal": "arn:aws:iam::" + account + ":role/" + principal, "action": c.action, "contextVariables": context,
					"resource": map[string]string{"resource": c.resource, "accountId": account},
				},
				"identityPolicies": s.policies(principal), "serviceControlPolicies": []any{}, "resourceControlPolicies": []any{},
			}
			if policy := s.bucketPolicy(c.resource); policy != nil {
				simulation["resourcePolicy"] = policy
			} else if c.resource == secretsKey {
				simulation["resourcePolicy"] = defaultKeyPolicy
			}
			simulations = append(simulations, simulation)
		}
	}
	for i, verdict := range s.simulate(simulations) {
		c, principal := calls[i/len(principals)], principals[i%len(principals)]
		if (verdict == "Allowed") != slices.Contains(c.allowed, principal) {
			wrong = append(wrong, fmt.Sprintf("%s is %s %s on %s %v", principal, verdict, c.action, c.resource, c.context))
		}
	}
	return wrong
}

// defaultKeyPolicy is a new key's, which leaves the decision to IAM.
var defaultKeyPolicy = json.RawMessage(`{"Version": "2012-10-17", "Statement": [
	{"Effect": "Allow", "Principal": {"AWS": "arn:aws:iam::` + account + `:root"}, "Action": "kms:*", "Resource": "*"}]}`)

func (s *stack) simulate(simulations []map[string]any) (verdicts []string) {
	input, err := json.Marshal(simulations)
	if err != nil {
		s.t.Fatal(err)
	}
	var complaints bytes.Buffer
	node := exec.CommandContext(s.t.Context(), "node", "testdata/simulate.cjs")
	node.Env = append(os.Environ(), "NODE_PATH="+testkit.Tool(s.t, "npm/node_modules"))
	node.Stdin, node.Stderr = bytes.NewReader(input), &complaints
	output, err := node.Output()
	if err == nil {
		err = json.Unmarshal(output, &verdicts)
	}
	if err != nil || len(verdicts) != len(simulations) {
		s.t.Fatalf("%d verdicts for %d requests: %v\n%s", len(verdicts), len(simulations), err, &complaints)
	}
	return verdicts
}
