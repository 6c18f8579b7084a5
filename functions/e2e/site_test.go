//go:build e2e

package e2e

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"dqs/functions/e2e/stack"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

const header = "LeadingValue,Type,Synonym\n"

// site is one test's deployment and store. Its methods end the test on an error.
type site struct {
	*stack.Deployment
	t     *testing.T
	store string
	db    *sql.DB
}

// object is a JSON object.
type object = map[string]any

// onEachStore is testkit.EachStore in parallel. It makes the database while
// tests still run one by one, because Babelfish cannot make two at once.
func onEachStore(t *testing.T, test func(t *testing.T, store string)) {
	var database string
	if os.Getenv("DQS_TEST_SQLSERVER") != "" {
		database = testkit.SQLServer(t)
	}
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, testkit.SQLite(t))
	})
	t.Run("sqlserver", func(t *testing.T) {
		if database == "" {
			t.Skip("skipped the SQL Server: DQS_TEST_SQLSERVER is not set")
		}
		t.Parallel()
		test(t, database)
	})
}

// deploy gives the knowledge base Geo settings that make any domain and redirect rejected rows.
func deploy(t *testing.T, store string, env ...string) *site {
	t.Helper()
	deployment, err := servers.Deploy(t.Context(), "t"+strings.ToLower(rand.Text()[:10]), append([]string{"DQS_STORE=" + store}, env...)...)
	check(t, err)
	t.Cleanup(func() {
		deployment.Stop()
		if t.Failed() {
			for _, function := range deployment.Functions() {
				log := function.Log()
				t.Log(log[max(0, len(log)-2000):])
			}
		}
	})
	s := &site{Deployment: deployment, t: t, store: store, db: testkit.Connect(t, store)}
	s.put("config/Geo.yaml", "create: true\non_error: redirect\n")
	return s
}

func (s *site) put(key, content string) stack.Object {
	s.t.Helper()
	written, err := s.Drop.Put(s.t.Context(), key, []byte(content))
	check(s.t, err)
	return written
}

// call returns a direct call's input for a file staged outside incoming/.
func (s *site) call(domain, content string, settings object) object {
	s.t.Helper()
	input := object{"bucket": s.Drop.Name, "key": s.put("staging/"+rand.Text()+".csv", content).Key, "knowledgeBase": "Geo", "domain": domain}
	for name, value := range settings {
		input[name] = value
	}
	return input
}

// deliver sends one notification, and returns a result for each file that was not passed over.
func (s *site) deliver(objects ...stack.Object) []kb.Result {
	s.t.Helper()
	return invoke[struct{ Results []kb.Result }](s.t, s.Import, stack.Notification(objects...)).Results
}

// drop takes a file all the way, and returns its report as it is afterwards.
func (s *site) drop(key, content string) kb.Result {
	s.t.Helper()
	return s.process(s.put(key, content))
}

func (s *site) process(file stack.Object) kb.Result {
	s.t.Helper()
	result := only(s.t, s.deliver(file))
	s.executionOf(result)
	return s.report(result)
}

func (s *site) executionOf(result kb.Result) stack.Execution {
	s.t.Helper()
	arns := slices.DeleteFunc(s.Workflow.Started(), func(arn string) bool { return !strings.HasSuffix(arn, ":"+result.ImportID) })
	return s.await(only(s.t, arns))
}

func (s *site) execute(input any) stack.Execution {
	s.t.Helper()
	arn, err := s.Workflow.Start(s.t.Context(), "", string(encode(s.t, input)))
	check(s.t, err)
	return s.await(arn)
}

// await looks for States.Runtime, which moto can catch and AWS cannot.
func (s *site) await(arn string) stack.Execution {
	s.t.Helper()
	execution, err := s.Workflow.Await(s.t.Context(), arn)
	check(s.t, err)
	if execution.Error == "States.Runtime" || slices.Contains(execution.TaskErrors, "States.Runtime") {
		s.t.Fatalf("the definition is at fault: %+v", execution)
	}
	return execution
}

func (s *site) messages() []stack.Message {
	s.t.Helper()
	messages, err := s.Topic.Receive(s.t.Context())
	check(s.t, err)
	return messages
}

// results returns the keys that were ever written to the results bucket, each once, even if they are deleted now.
func (s *site) results(prefix string) (keys []string) {
	s.t.Helper()
	versions, err := s.Results.Versions(s.t.Context(), prefix)
	check(s.t, err)
	for _, version := range versions {
		keys = append(keys, version.Key)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// read takes a key or an s3:// URL in the results bucket.
func (s *site) read(location string) string {
	s.t.Helper()
	content, err := s.Results.Get(s.t.Context(), strings.TrimPrefix(location, "s3://"+s.Results.Name+"/"))
	check(s.t, err)
	return string(content)
}

func (s *site) report(r kb.Result) kb.Result {
	s.t.Helper()
	file := r.Source[strings.LastIndex(r.Source, "/")+1:]
	return decode[kb.Result](s.t, s.read("reports/"+r.KnowledgeBase+"/"+r.Domain+"/"+file+"."+r.ImportID+".json"))
}

func (s *site) count(from string) (n int) {
	s.t.Helper()
	check(s.t, s.db.QueryRow(testkit.SQL(s.store, "SELECT COUNT(*) FROM "+from)).Scan(&n))
	return n
}

func (s *site) draftID() (id string) {
	s.t.Helper()
	check(s.t, s.db.QueryRow(testkit.SQL(s.store, "SELECT draft_id FROM dqs.knowledge_bases WHERE name = 'Geo'")).Scan(&id))
	return id
}

// published returns a domain's values in order, as "Bonn NYC>New York".
func (s *site) published(domain string) string {
	s.t.Helper()
	rows, err := s.db.Query(testkit.SQL(s.store, "SELECT value, correct_to FROM dqs.published_values WHERE domain = '"+domain+"'"))
	check(s.t, err)
	var values []string
	for rows.Next() {
		var value string
		var correctTo sql.NullString
		check(s.t, rows.Scan(&value, &correctTo))
		if correctTo.Valid {
			value += ">" + correctTo.String
		}
		values = append(values, value)
	}
	check(s.t, rows.Err())
	slices.Sort(values)
	return strings.Join(values, " ")
}

func invoke[T any](t *testing.T, function *stack.Function, event any) T {
	t.Helper()
	answer, err := function.Invoke(t.Context(), encode(t, event))
	check(t, err)
	return decode[T](t, string(answer))
}

// refused returns the message of the error that a call must end in.
func refused(t *testing.T, function *stack.Function, event any, errorType string) string {
	t.Helper()
	answer, err := function.Invoke(t.Context(), encode(t, event))
	failure, ok := errors.AsType[*stack.FunctionError](err)
	if !ok || failure.Type != errorType {
		t.Fatalf("got %s, %v; want a %s", answer, err, errorType)
	}
	return failure.Message
}

func encode(t *testing.T, event any) []byte {
	t.Helper()
	if raw, ok := event.([]byte); ok {
		return raw
	}
	raw, err := json.Marshal(event)
	check(t, err)
	return raw
}

func decode[T any](t *testing.T, content string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(content), &value); err != nil {
		t.Fatalf("%v in %.300s", err, content)
	}
	return value
}
