package text

import (
	"crypto/sha256"
	"fmt"
	"testing"
	"unicode"
)

// Keys are stored, and follow the toolchain's Unicode tables. If a new Go fails
// this test, values in users' stores can no longer be found: keep the old folding.
func TestStoredKeysNeverChange(t *testing.T) {
	hash := sha256.New()
	for r := range unicode.MaxRune + 1 {
		hash.Write([]byte(Key(Normalize("A" + string(r) + "z"))))
	}
	const released = "1c8d392cb6c333a59fd5f58dce617d5efbb905c2c0aa2b286003ec2f6842dae3"
	if got := fmt.Sprintf("%x", hash.Sum(nil)); got != released {
		t.Errorf("under Unicode %s the keys of all characters hash to %s", unicode.Version, got)
	}
}
