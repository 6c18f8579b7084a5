//go:build e2e

package e2e

import (
	"crypto/rand"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"dqs/shared/catalog"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

func TestCredentialsComeFromTheSecretAndSurviveARotation(t *testing.T) {
	store := testkit.SQLServer(t)
	server, err := url.Parse(store)
	check(t, err)
	if query := strings.ToLower(server.RawQuery); server.Query().Has("encrypt") || strings.Contains(query, "trustservercertificate") {
		t.Skip("skipped: with a secret the certificate is always checked, which DQS_TEST_SQLSERVER turns off")
	}
	migrated, err := catalog.Open(t.Context(), store, catalog.Options{})
	check(t, err)
	check(t, migrated.Close())
	admin, login := testkit.Connect(t, store), "dqs_"+strings.ToLower(rand.Text()[:10])
	run := func(format string, args ...any) {
		t.Helper()
		_, err := admin.Exec(fmt.Sprintf(format, args...))
		check(t, err)
	}
	endSessions := func() {
		rows, err := admin.Query("SELECT session_id FROM sys.dm_exec_sessions WHERE login_name = @p1", login)
		check(t, err)
		for rows.Next() {
			var session int
			check(t, rows.Scan(&session))
			_, _ = admin.Exec(fmt.Sprint("KILL ", session)) // it may have ended since
		}
		check(t, rows.Err())
	}
	// The marker is in both passwords, and no kind of escaping changes it.
	marker := rand.Text()
	oldPassword, newPassword := "Old-1 @/?#%"+marker, "New-2 @/?#%"+marker
	run("CREATE LOGIN %s WITH PASSWORD = '%s'", login, oldPassword)
	run("CREATE USER %[1]s FOR LOGIN %[1]s", login)
	t.Cleanup(func() {
		endSessions()
		if _, err := admin.Exec(fmt.Sprintf("REVOKE SELECT, INSERT, UPDATE, DELETE ON SCHEMA::dqs FROM %[1]s; DROP USER %[1]s; DROP LOGIN %[1]s", login)); err != nil {
			t.Logf("%s is left on the server: %v", login, err)
		}
	})
	run("GRANT SELECT, INSERT, UPDATE, DELETE ON SCHEMA::dqs TO %s", login)
	secretWith := func(password string) *string {
		return new(string(encode(t, object{"username": login, "password": password, "host": server.Hostname(), "port": server.Port()})))
	}
	secret, err := servers.Secrets.CreateSecret(t.Context(), &secretsmanager.CreateSecretInput{Name: &login, SecretString: secretWith(oldPassword)})
	check(t, err)
	s := deploy(t, store, "DQS_STORE=", "DQS_SECRET_ARN="+*secret.ARN,
		"DQS_DB_NAME="+server.Query().Get("database"), "DQS_CA_FILE="+server.Query().Get("certificate"))
	equal(t, "before the rotation", s.drop("incoming/Geo/City/a.csv", header+"Bonn,0,\n").State, kb.StatePublished)

	// A rotation changes the password first, and the secret afterwards.
	run("ALTER LOGIN %s WITH PASSWORD = '%s'", login, newPassword)
	endSessions()
	said := refused(t, s.Import, s.call("City", header+"Hof,0,\n", nil), "DatabaseFault")
	_, err = servers.Secrets.PutSecretValue(t.Context(), &secretsmanager.PutSecretValueInput{SecretId: secret.ARN, SecretString: secretWith(newPassword)})
	check(t, err)
	s.drop("incoming/Geo/City/b.csv", header+"Ulm,0,\n")
	equal(t, "after the rotation", s.published("City"), "Bonn Ulm")
	equal(t, "cold starts of the import function", strings.Count(s.Import.Log(), "Init Duration"), 1)

	_, err = servers.Secrets.PutSecretValue(t.Context(), &secretsmanager.PutSecretValueInput{SecretId: secret.ARN, SecretString: &newPassword})
	check(t, err)
	said += refused(t, s.Cleanse, s.cleanseCall("Town\nBonn\n"), "DatabaseFault")
	contains(t, said, "must be JSON")
	for _, function := range s.Functions() {
		said += function.Log()
	}
	equal(t, "a password is in an error or a log", strings.Contains(said, marker), false)
}
