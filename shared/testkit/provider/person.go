package provider

import (
	"cmp"
	"encoding/json"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"
)

// Subject is the sub claim of every Person.
const Subject = "account-1"

// Person is what the provider says about someone, as two JSON objects. Either may be empty.
type Person struct {
	IDToken  string // added to the claims that every ID token has
	UserInfo string // added to sub, which it can replace
}

// ID implements mockoidc.User.
func (*Person) ID() string { return Subject }

// Userinfo implements mockoidc.User.
func (p *Person) Userinfo([]string) ([]byte, error) {
	claims := jwt.MapClaims{"sub": Subject}
	if err := json.Unmarshal([]byte(cmp.Or(p.UserInfo, "{}")), &claims); err != nil {
		return nil, err
	}
	return json.Marshal(claims)
}

// Claims implements mockoidc.User.
func (p *Person) Claims(_ []string, standard *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	var claims jwt.MapClaims
	encoded, err := json.Marshal(standard)
	err = cmp.Or(err, json.Unmarshal(encoded, &claims), json.Unmarshal([]byte(cmp.Or(p.IDToken, "{}")), &claims))
	return claims, err
}
