package testkit

import (
	"crypto/rand"
	"fmt"
	"net/url"
	"strings"
	"testing"
)

// Login returns the URL of a new login in a server's database. It has only the rights given, such as "SELECT ON t".
func Login(t testing.TB, location string, rights ...string) string {
	t.Helper()
	admin, name, password := Connect(t, location), "dqs_"+strings.ToLower(rand.Text()[:10]), "Aa1-"+rand.Text()
	statements := []string{
		fmt.Sprintf("CREATE LOGIN %s WITH PASSWORD = '%s'", name, password),
		fmt.Sprintf("CREATE USER %[1]s FOR LOGIN %[1]s", name),
	}
	var undo []string
	for _, right := range rights {
		statements, undo = append(statements, "GRANT "+right+" TO "+name), append(undo, "REVOKE "+right+" FROM "+name)
	}
	t.Cleanup(func() {
		for _, statement := range append(undo, "DROP USER "+name, "DROP LOGIN "+name) {
			if err := administer(admin, statement); err != nil {
				t.Logf("%s is left on the server: %v", name, err)
			}
		}
	})
	for _, statement := range statements {
		if _, err := admin.Exec(statement); err != nil {
			t.Fatalf("%s: %v", statement, err)
		}
	}
	parsed, _ := url.Parse(location) // it has been connected to
	parsed.User = url.UserPassword(name, password)
	return parsed.String()
}
