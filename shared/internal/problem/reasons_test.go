package problem

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualListsEveryReason(t *testing.T) {
	read := func(path string) string {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	manual := read("../../../docs/errors.md")
	for _, source := range []string{"reasons.go", "../knowledge/ledger/reason.go"} {
		constants := regexp.MustCompile(`\w +(?:Reason|Code) = "(.*)"`).FindAllStringSubmatch(read(source), -1)
		if len(constants) == 0 {
			t.Errorf("%s has none", source)
		}
		for _, constant := range constants {
			if !strings.Contains(manual, "`"+constant[1]+"`") {
				t.Errorf("it lacks %s", constant[1])
			}
		}
	}
}
