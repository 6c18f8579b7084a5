package access

import (
	"cmp"
	"encoding/json"

	"dqs/shared/internal/role"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// person is what the provider says about someone.
type person struct {
	subject string
	claims  map[string]json.RawMessage
}

func (p person) has(claim string) bool {
	return p.claims[claim] != nil && string(p.claims[claim]) != "null"
}

// isHeldElsewhere reports whether the token only points to a claim. Entra ID does that above 200 groups.
func (p person) isHeldElsewhere(claim string) bool {
	var sources map[string]string
	return json.Unmarshal(p.claims["_claim_names"], &sources) == nil && sources[claim] != ""
}

// text returns "" for a claim that is missing or is not a string.
func (p person) text(claim string) (value string) {
	_ = json.Unmarshal(p.claims[claim], &value)
	return value
}

// name is what the history calls the person. Some providers let people choose any preferred_username,
// another person's included, so that only ever follows the subject, which nobody can choose.
func (p person) name() string {
	// Some providers send the flag as a string. Entra ID sends none.
	isUnverified := string(p.claims["email_verified"]) == "false" || p.text("email_verified") == "false"
	if email := p.text("email"); email != "" && !isUnverified {
		return email
	}
	if username := p.text("preferred_username"); username != "" {
		return p.subject + " (" + text.Quote(username) + ")"
	}
	return p.subject
}

// role returns the highest role that the person's groups give, or a Refusal that says why there is none.
func (p person) role(provider *Provider) (role.Role, error) {
	claim, wanted := provider.groupsClaim(), provider.groups()
	var received kb.Words
	switch {
	case !p.has(claim) && p.isHeldElsewhere(claim):
		return role.Nobody, refusef("The account %s is in too many groups for the sign-in service to list them in the "+
			"claim %s. Ask your administrator to use app roles, or to send only this application's groups.",
			p.name(), text.Quote(claim))
	case !p.has(claim):
		return role.Nobody, refusef(
			"The sign-in service sent no claim %s for %s. Either the account is in no group, or "+
				"the service is not set up to send groups. Ask your administrator for one of the groups %s.",
			text.Quote(claim), p.name(), text.List(wanted[role.Viewer:]))
	case json.Unmarshal(p.claims[claim], &received) != nil:
		return role.Nobody, refusef("The sign-in service's claim %s is not a list of names. Tell your administrator.",
			text.Quote(claim))
	}
	if highest := provider.highestRole(received); highest != role.Nobody {
		return highest, nil
	}
	return role.Nobody, refusef("The account %s is in none of the groups %s. Ask your administrator for one of them. "+
		"The sign-in service's claim %s lists %s.",
		p.name(), text.List(wanted[role.Viewer:]), text.Quote(claim), cmp.Or(text.List(received), "no group"))
}
