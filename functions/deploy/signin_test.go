package deploy

import (
	"fmt"
	"testing"
)

func TestACognitoUserCanChangeOnlyAnAddressThatIsThenVerified(t *testing.T) {
	s := loadStack(t, everyOption)
	if writable := fmt.Sprint(s.get("UserPoolClient", "WriteAttributes")); writable != "[email]" {
		t.Errorf("people can write %s", writable)
	}
	verified := s.get("UserPool", "UserAttributeUpdateSettings", "AttributesRequireVerificationBeforeUpdate")
	if fmt.Sprint(verified) != "[email]" {
		t.Errorf("a change waits for verification of %v", verified)
	}
}
