//go:build lint

package deploy

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func only(action, resource string, allowed ...string) call {
	return call{action: action, resource: resource, allowed: allowed}
}

func nobody(action, resource string) call { return only(action, resource) }

func bucketCalls(s *stack) []call {
	drop, results := s.arn("DropBucket"), s.arn("ResultsBucket")
	var (
		dropped, staged, settings = drop + "/incoming/Geo/City/remove/a.csv", drop + "/staging/a.csv", drop + "/config/Geo.yaml"
		rejects, report, cleansed = results + "/rejected/Geo/City/a.csv", results + "/reports/Geo/City/a.json", results + "/cleansed/Geo/a.csv"
		manifest, current         = results + "/published/Geo/versions/1/manifest.json", results + "/published/Geo/current/City/values.parquet"
		foreign                   = drop + "-other/incoming/Geo/City/a.csv"
	)
	calls := []call{
		only("s3:GetObject", dropped, importer, bulk, cleanser, matcher, steward),
		only("s3:GetObjectVersion", dropped, importer, cleanser, matcher),
		only("s3:GetObject", staged, importer, bulk, cleanser, matcher),
		only("s3:GetObjectVersion", staged, importer, cleanser, matcher),
		only("s3:GetObject", settings, importer, pages, jobs),
		only("s3:GetObjectVersion", settings, importer),
		only("s3:ListBucket", drop, importer, bulk, cleanser, matcher),
		only("s3:ListBucket", drop, importer, bulk, cleanser, matcher, pages, jobs).with("s3:prefix", "config/"),
		only("s3:ListBucket", drop, importer, bulk, cleanser, matcher, steward).with("s3:prefix", "incoming/"),
		only("s3:PutObject", dropped, steward),
		only("s3:AbortMultipartUpload", dropped, steward),
		nobody("s3:PutObject", settings),
		nobody("s3:PutObject", staged),

		only("s3:PutObject", rejects, importer, jobs),
		only("s3:AbortMultipartUpload", rejects, importer, jobs),
		only("s3:PutObject", report, importer, publisher),
		only("s3:PutObject", cleansed, cleanser, bulk),
		only("s3:AbortMultipartUpload", cleansed, cleanser, bulk),
		only("s3:PutObject", results+"/matched/_/a.csv", matcher),
		only("s3:AbortMultipartUpload", results+"/matched/_/a.csv", matcher),
		only("s3:GetObject", rejects, steward, pages, jobs),
		only("s3:GetObject", results+"/console/uploads/a", pages, jobs),
		only("s3:PutObject", results+"/console/uploads/a", pages, jobs),
		only("s3:GetObject", report, steward),
		only("s3:GetObject", cleansed, steward),
		only("s3:ListBucket", results, pages, bulk, jobs, steward, snapshots),
		only("s3:ListBucket", results, pages, bulk, jobs, steward, snapshots).with("s3:prefix", "rejected/"),
		only("s3:ListBucket", results, pages, bulk, jobs, steward, snapshots, consumer).with("s3:prefix", "published/"),
		only("s3:GetObject", manifest, steward, bulk, snapshots, consumer),
		only("s3:PutObject", manifest, snapshots),
		only("s3:AbortMultipartUpload", manifest, snapshots),
		only("s3:DeleteObject", results+"/cleansed/Geo/run/rows/a.csv", bulk),
		only("s3:GetObject", results+"/cleansed/Geo/run/report.json", bulk, steward),
		only("s3:PutObject", results+"/bulk/run/plan.json", bulk),
		only("s3:GetObject", results+"/bulk/run/plan.json", bulk, steward),
		only("s3:GetObject", results+"/bulk/run/totals.json", bulk, cleanser, steward),
		only("s3:DeleteObject", current, snapshots),
		nobody("s3:PutObject", results+"/elsewhere.csv"),

		nobody("s3:GetObject", foreign),
		nobody("s3:PutObject", foreign),
		nobody("s3:PutBucketPolicy", drop),
		nobody("s3:PutBucketPolicy", results),
		nobody("s3:GetObject", dropped).with("aws:SecureTransport", "false"),
		nobody("s3:PutObject", report).with("aws:SecureTransport", "false"),
	}
	for _, object := range []string{dropped, staged, settings, rejects, report, cleansed, manifest} {
		calls = append(calls, nobody("s3:DeleteObject", object), nobody("s3:DeleteObjectVersion", object))
	}
	return calls
}

func serviceCalls(s *stack) []call {
	calls := []call{
		only("secretsmanager:GetSecretValue", writerSecret, importer, publisher, snapshots, pages, jobs, api),
		only("secretsmanager:GetSecretValue", readerSecret, cleanser, matcher),
		nobody("secretsmanager:GetSecretValue", secrets+"payroll-MnOpQr"),
		nobody("secretsmanager:PutSecretValue", writerSecret),
		only("states:StartExecution", s.arn("Workflow"), importer, snapshots, pages),
		nobody("states:StartExecution", s.arn("Workflow")+"-other"),
		only("lambda:InvokeFunction", s.arn(importer), workflow),
		only("lambda:InvokeFunction", s.arn(publisher), workflow),
		only("lambda:InvokeFunction", s.arn(snapshots), workflow),
		only("lambda:InvokeFunction", s.arn(cleanser), bulkFlow),
		only("lambda:InvokeFunction", s.arn(bulk), bulkFlow),
		only("states:StartExecution", s.arn(bulkFlow), bulkFlow),
		only("states:DescribeExecution", strings.Replace(s.arn(bulkFlow), "stateMachine", "execution", 1)+":run", bulkFlow),
		only("sns:Publish", s.arn("Topic"), workflow),
		nobody("sns:Publish", s.arn("AlarmTopic")),
		only("sqs:SendMessage", s.arn("DeadLetterQueue"), importer, publisher),
		nobody("sqs:ReceiveMessage", s.arn("DeadLetterQueue")),
	}
	for function := range functions {
		stream := "arn:aws:logs:" + region + ":" + account + ":log-group:" + s.get(function, "LoggingConfig", "LogGroup").(string) + ":log-stream:a"
		calls = append(calls, only("logs:CreateLogStream", stream, function), only("logs:PutLogEvents", stream, function))
	}
	return calls
}

// optionalCalls are allowed only with a key of the user's, a VPC and the console.
func optionalCalls(s *stack) []call {
	const networkInterface = "arn:aws:ec2:" + region + ":" + account + ":network-interface/eni-1"
	return []call{
		only("secretsmanager:GetSecretValue", recorderSecret, cleanser, matcher),
		only("secretsmanager:GetSecretValue", dataSecret, cleanser, matcher),
		only("secretsmanager:GetSecretValue", s.arn("SessionKey"), pages, signIn),
		only("secretsmanager:GetSecretValue", clientSecret, signIn),
		only("secretsmanager:GetSecretValue", dataSecret, cleanser, matcher),
		only("lambda:InvokeFunction", s.arn(jobs), workflow),
		only("kms:Decrypt", secretsKey, signIn, importer, publisher, cleanser, matcher, snapshots, pages, jobs, api).with("kms:ViaService", "secretsmanager."+region+".amazonaws.com"),
		only("s3:GetObject", "arn:aws:s3:::lake/a.csv", bulk),
		only("s3:ListBucket", "arn:aws:s3:::lake", bulk),
		nobody("kms:Decrypt", secretsKey),
		only("ec2:CreateNetworkInterface", networkInterface, importer, publisher, cleanser, matcher, snapshots, pages, jobs, api),
		only("ec2:DeleteNetworkInterface", networkInterface, importer, publisher, cleanser, matcher, snapshots, pages, jobs, api),
		only("ec2:DescribeNetworkInterfaces", "*", importer, publisher, cleanser, matcher, snapshots, pages, jobs, api),
		only("ec2:DescribeSubnets", "*", importer, publisher, cleanser, matcher, snapshots, pages, jobs, api),
		nobody("ec2:DeleteNetworkInterface", networkInterface).with("lambda:SourceFunctionArn", s.arn(importer)),
	}
}

func allCalls(s *stack) []call {
	return slices.Concat(bucketCalls(s), serviceCalls(s), optionalCalls(s))
}

func TestEachRoleAllowsItsOwnCallsAndNoOthers(t *testing.T) {
	t.Run("every option", func(t *testing.T) {
		s := loadStack(t, everyOption)
		for _, wrong := range s.wrongVerdicts(allCalls(s)) {
			t.Error(wrong)
		}
	})
	t.Run("defaults", func(t *testing.T) {
		s := loadStack(t, nil)
		calls := slices.Concat(bucketCalls(s), serviceCalls(s))
		for _, c := range optionalCalls(s) {
			c.allowed = nil
			calls = append(calls, c)
		}
		for _, wrong := range s.wrongVerdicts(calls) {
			t.Error(wrong)
		}
	})
}

// A new kind of call in the code must get its line above.
func TestEveryRequestInTheCodeIsSimulated(t *testing.T) {
	actionOf := map[string]string{
		"s3.HeadObject": "s3:GetObject", "s3.CopyObject": "s3:PutObject", "s3.ListObjectsV2": "s3:ListBucket",
		"transfermanager.UploadObject": "s3:AbortMultipartUpload", "sfn.StartExecution": "states:StartExecution",
	}
	calls := allCalls(loadStack(t, everyOption))
	for _, folder := range functions {
		for _, request := range findInSource(t, folder, regexp.MustCompile(`&(\w+\.\w+)Input\{`)) {
			action, renamed := actionOf[request]
			if !renamed {
				action = strings.Replace(request, ".", ":", 1)
			}
			if !slices.ContainsFunc(calls, func(c call) bool { return c.action == action && len(c.allowed) > 0 }) {
				t.Errorf("%s makes a %s request, but no role is shown to allow %s", folder, request, action)
			}
		}
	}
}

func TestTheSimulationSeesAMistakeInTheTemplate(t *testing.T) {
	for _, mistake := range []struct{ old, new, want string }{
		{"[s3:GetObject, s3:GetObjectVersion]", "[s3:GetObject]", "ImportFunction is ImplicitlyDenied s3:GetObjectVersion"},
		{"${DropBucket.Arn}/incoming/*", "${DropBucket.Arn}/*", "StewardPolicy is Allowed s3:PutObject"},
		{"Resource: !Ref ReaderSecretArn", `Resource: "*"`, "CleanseFunction is Allowed secretsmanager:GetSecretValue"},
		{"Role: !GetAtt PublishRole.Arn", "Role: !GetAtt ImportRole.Arn", "PublishFunction is Allowed states:StartExecution"},
		{"Name: !Sub ${AWS::StackName}-workflow", "Name: renamed", "ImportFunction is ImplicitlyDenied states:StartExecution"},
		{`"aws:SecureTransport"`, `"aws:ViaAWSService"`, "map[aws:SecureTransport:false]"},
	} {
		s := parseStack(t, []byte(strings.Replace(string(read(t, "template.yaml")), mistake.old, mistake.new, 1)), everyOption)
		if wrong := strings.Join(s.wrongVerdicts(allCalls(s)), "\n"); !strings.Contains(wrong, mistake.want) {
			t.Errorf("with %s for %s, nothing says %q:\n%s", mistake.new, mistake.old, mistake.want, wrong)
		}
	}
}
