package signin_test

import (
	"net/http"
	"testing"

	"dqs/shared/console/internal/access"
	"dqs/shared/internal/role"
	"dqs/shared/testkit/provider"
)

func signInAs(t *testing.T, idToken, userInfo string) (*site, answer) {
	t.Helper()
	person := &provider.Person{IDToken: idToken, UserInfo: userInfo}
	s := newSite(t, provider.Options{PublicClient: true, Person: person})
	return s, s.signIn(t.Context(), startURL)
}

func TestGroupsGiveTheHighestRole(t *testing.T) {
	for name, test := range map[string]struct {
		idToken, userInfo string
		want              role.Role
	}{
		"several":              {`{"groups": ["dqs-viewer", "dqs-publisher"]}`, "", role.Publisher},
		"one, not in a list":   {`{"groups": "dqs-editor"}`, "", role.Editor},
		"a top-level path":     {`{"groups": ["/dqs-viewer", "/other/dqs-publisher"]}`, "", role.Viewer},
		"only in UserInfo":     {`{"groups": null}`, `{"groups": ["dqs-editor"]}`, role.Editor},
		"the ID token decides": {`{"groups": ["dqs-viewer"]}`, `{"groups": ["dqs-publisher"]}`, role.Viewer},
	} {
		t.Run(name, func(t *testing.T) {
			if s, got := signInAs(t, test.idToken, test.userInfo); s.session(got).Role != test.want {
				t.Errorf("got %s, want %s:\n%s", s.session(got).Role, test.want, got.text())
			}
		})
	}
}

// overage is how Entra ID says that a claim is too large for the token.
func overage(claim string) string {
	return `{"_claim_names": {"` + claim + `": "src1"}, "_claim_sources": {"src1": {"endpoint": "http://127.0.0.1:1"}}}`
}

func TestARefusalSaysWhy(t *testing.T) {
	const wanted = `"dqs-viewer", "dqs-editor", "dqs-publisher"`
	const noMatch = "none of the groups " + wanted
	for name, test := range map[string]struct {
		idToken, userInfo string
		says              []string
	}{
		"another subject": {"", `{"sub": "other", "groups": ["dqs-viewer"]}`, []string{"about another person"}},
		"no subject":      {`{"sub": ""}`, `{"sub": "", "groups": ["dqs-viewer"]}`, []string{"who you are"}},
		"no claim":        {`{"roles": ["dqs-viewer"]}`, "", []string{`sent no claim "groups"`, wanted}},
		"overage":         {overage("groups"), "", []string{"too many groups", "app roles"}},
		"another overage": {overage("roles"), "", []string{`sent no claim "groups"`}},
		"no match":        {`{"groups": ["staff", "sales"]}`, "", []string{noMatch, `lists "staff", "sales"`}},
		"a subgroup":      {`{"groups": ["/other/dqs-viewer"]}`, "", []string{noMatch, `"/other/dqs-viewer"`}},
		"a child":         {`{"groups": ["/dqs-viewer/other"]}`, "", []string{noMatch}},
		"an empty list":   {`{"groups": []}`, `{"groups": ["dqs-viewer"]}`, []string{noMatch, "lists no group"}},
		"not names":       {`{"groups": ["dqs-viewer", 1]}`, "", []string{"not a list of names"}},
	} {
		t.Run(name, func(t *testing.T) {
			s, got := signInAs(t, test.idToken, test.userInfo)
			s.wantFailure(got, http.StatusUnauthorized, append(test.says, access.SignInAfreshURL)...)
		})
	}
}

func TestNobodyCanChooseAnotherPersonsName(t *testing.T) {
	const ann, username = `"email": "ann@example.com"`, `"preferred_username": "boss@example.com"`
	for name, test := range map[string]struct{ idToken, userInfo, want string }{
		"verified":               {ann + `, "email_verified": true, ` + username, "", "ann@example.com"},
		"no flag":                {ann, "", "ann@example.com"},
		"unverified":             {ann + `, "email_verified": false`, "", provider.Subject},
		"unverified, as text":    {ann + `, "email_verified": "false"`, "", provider.Subject},
		"unverified in UserInfo": {ann, `, "email_verified": false`, provider.Subject},
		"only a chosen name":     {username, "", provider.Subject + ` ("boss@example.com")`},
	} {
		t.Run(name, func(t *testing.T) {
			s, got := signInAs(t, "{"+test.idToken+"}", `{"groups": ["dqs-viewer"]`+test.userInfo+"}")
			if name := s.session(got).Name; name != test.want {
				t.Errorf("got %q, want %q", name, test.want)
			}
		})
	}
}
