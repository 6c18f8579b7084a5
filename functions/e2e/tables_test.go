//go:build e2e

package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"dqs/shared/tables"
	"dqs/shared/testkit"
)

type loaded struct {
	Key    string
	Rows   int
	Tables []tables.Written
}

// dataEnv names a server by a secret, as a stack does, if its certificate can be checked.
func dataEnv(t *testing.T, location string) []string {
	server, err := url.Parse(location)
	check(t, err)
	if !testkit.IsServer(location) || server.Query().Get("certificate") == "" {
		return []string{"DQS_DATA=" + location}
	}
	password, _ := server.User.Password()
	name := server.Query().Get("database")
	content := encode(t, object{"username": server.User.Username(), "password": password, "host": server.Hostname(), "port": server.Port(), "dbname": name})
	secret, err := servers.Secrets.CreateSecret(t.Context(), &secretsmanager.CreateSecretInput{Name: &name, SecretString: new(string(content))})
	check(t, err)
	return []string{"DQS_DATA_SECRET_ARN=" + *secret.ARN, "DQS_DB_NAME=another", "DQS_CA_FILE=" + server.Query().Get("certificate")}
}

func TestTheFunctionsGoFromTableToTable(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		s := deploy(t, store, dataEnv(t, store)...)
		s.drop("incoming/Geo/City/a.csv", header+"New York,,NYC\n")
		_, err := s.db.Exec(`CREATE TABLE customers (Town nvarchar(20), Phone varchar(20));
			INSERT INTO customers VALUES ('NYC', '+1 212 555 0100'), ('NYC', '+1 212 555 0100'), (NULL, '')`)
		check(t, err)
		call := object{"query": "SELECT * FROM customers", "knowledgeBase": "Geo", "map": object{"Town": "City"}}
		contains(t, s.read(invoke[loaded](t, s.Cleanse, call).Key), "NYC,'+1 212 555 0100,New York")

		call["into"], call["ifExists"] = "clean", "append"
		contains(t, refused(t, s.Cleanse, call, "InvalidEvent"), "requestId")
		for i, id := range []string{"monday", "monday", "tuesday"} {
			call["requestId"] = id
			answer := invoke[loaded](t, s.Cleanse, call)
			equal(t, "the answer", fmt.Sprint(answer.Key, answer.Rows, only(t, answer.Tables).Repeated), fmt.Sprint("", 3, i == 1))
		}
		equal(t, "rows", s.count("clean"), 6)
		equal(t, "kept", s.count("clean WHERE Phone = '+1 212 555 0100' AND Town_Output = 'New York' OR Phone = '' AND Town_Output IS NULL"), 6)
		call["query"] = "SELECT * FROM customers WHERE 1 = 0"
		refused(t, s.Cleanse, call, "Conflict")
		call["query"], call["ifExists"] = "SELECT * FROM nowhere", "replace"
		contains(t, refused(t, s.Cleanse, call, "BadRequest"), "nowhere")

		matching := object{
			"bucket": s.Drop.Name, "key": s.put("staging/a.csv", "Town,Phone\nNYC,+1 212 555 0100\n").Key, "withQuery": "SELECT * FROM customers",
			"on": []string{"Town", "Phone"}, "into": "matched", "survivorsInto": "survivors", "ifExists": "append", "requestId": "monday",
		}
		for range 2 {
			equal(t, "tables", len(invoke[loaded](t, s.Match, matching).Tables), 2)
		}
		equal(t, "matched", s.count("matched"), 4)
		equal(t, "survivors", s.count("survivors"), 2)
		equal(t, "files", len(s.results("matched/")), 0)
	})
}

func TestAQueryNeedsTheStacksDatabase(t *testing.T) {
	t.Parallel()
	s := deploy(t, testkit.SQLite(t))
	said := refused(t, s.Match, object{"query": "SELECT 1 AS a", "on": []string{"a"}}, "BadRequest")
	equal(t, said, strings.Contains(said, "DataSecretArn"), true)
}
