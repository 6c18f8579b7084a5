package stack

import (
	"cmp"
	"context"
	"fmt"
)

// Deployment is what the template makes: two buckets, the functions, the
// state machines and the topic.
type Deployment struct {
	Drop, Results                                   *Bucket
	Import, Publish, Cleanse, Match, Bulk, Snapshot *Function
	Workflow, BulkWorkflow                          *Workflow
	Topic                                           *Topic
	ConsoleJob, API                                 *Function
	Web                                             *Web // nil until ServeConsole

	name string
	env  []string
}

// Deploy makes a deployment with the buckets <name>-drop and <name>-results.
// env, as NAME=value, must name the store, and wins over the other variables.
func (s *Stack) Deploy(ctx context.Context, name string, env ...string) (*Deployment, error) {
	d := &Deployment{
		Drop: &Bucket{Name: name + "-drop", client: s.S3}, Results: &Bucket{Name: name + "-results", client: s.S3},
		Topic: &Topic{stack: s},
		Workflow: &Workflow{
			ARN: fmt.Sprintf("arn:aws:states:%s:%s:stateMachine:%s", region, account, name), stack: s,
			machines: map[string]string{},
		},
	}
	if err := cmp.Or(d.Drop.create(ctx), d.Results.create(ctx), d.Topic.create(ctx, name)); err != nil {
		return nil, err
	}
	env = append([]string{
		"DQS_DROP_BUCKET=" + d.Drop.Name, "DQS_RESULTS_BUCKET=" + d.Results.Name,
		"DQS_STATE_MACHINE_ARN=" + d.Workflow.ARN,
	}, env...)
	d.Import = s.newFunction(name, Import, env)
	d.Publish = s.newFunction(name, Publish, env)
	d.Cleanse = s.newFunction(name, Cleanse, env)
	d.Match = s.newFunction(name, Match, env)
	d.Bulk = s.newFunction(name, Bulk, append([]string{"DQS_BULK_CONCURRENCY=2"}, env...))
	d.Snapshot = s.newFunction(name, Snapshot, env)
	d.ConsoleJob = s.newFunction(name, ConsoleJob, env)
	d.API = s.newFunction(name, API, env)
	d.name, d.env = name, env
	s.workflows.Store(d.Workflow.ARN, d.Workflow)
	d.BulkWorkflow = &Workflow{ARN: d.Workflow.ARN + "-bulk", stack: s, machines: map[string]string{}}
	if err := d.BulkWorkflow.define("bulk.asl.json",
		"${BulkFunctionArn}", d.Bulk.ARN,
		"${CleanseFunctionArn}", d.Cleanse.ARN,
		"${InvokeFunction}", "arn:aws:states:::lambda:invoke",
	); err != nil {
		return nil, err
	}
	return d, d.Workflow.define("workflow.asl.json",
		"${ImportFunctionArn}", d.Import.ARN,
		"${PublishFunctionArn}", d.Publish.ARN,
		"${SnapshotFunctionArn}", d.Snapshot.ARN,
		"${ConsoleJobFunctionArn}", d.ConsoleJob.ARN,
		"${TopicArn}", d.Topic.arn,
		"${InvokeFunction}", "arn:aws:states:::lambda:invoke",
		"${PublishMessage}", "arn:aws:states:::sns:publish",
	)
}

// Functions returns them all.
func (d *Deployment) Functions() []*Function {
	all := []*Function{d.Import, d.Publish, d.Cleanse, d.Match, d.Bulk, d.Snapshot, d.ConsoleJob, d.API}
	if d.Web != nil {
		all = append(all, d.Web.Console, d.Web.SignIn)
	}
	return all
}

// Stop ends the functions' processes, and with them their connections.
func (d *Deployment) Stop() {
	if d.Web != nil {
		d.Web.stop()
	}
	for _, function := range d.Functions() {
		function.stop()
	}
}
