package memo

import (
	"strconv"
	"strings"
	"sync"
	"testing"
)

func TestAnAnswerIsItsKeysOrNone(t *testing.T) {
	for _, padding := range []int{0, 200} { // which fills the slots first, and the arena
		m := New()
		keys := make([]Key, mostKeys/(1+padding/100)+1000)
		answerTo := func(k Key) string { return strconv.Itoa(int(k.Use)) + k.Text + strings.Repeat(".", padding) }
		for i := range keys {
			keys[i] = Key{Text: strconv.Itoa(i / 3), Use: uint16(i % 3)}
		}
		keys[0].Text = ""
		var both sync.WaitGroup
		for half := range 2 {
			both.Go(func() {
				for i := half; i < len(keys); i += 2 {
					if got := m.Add(keys[i], []byte(answerTo(keys[i]))); got != m.Find(keys[i]) {
						t.Errorf("%v is added as %q", keys[i], got)
					}
				}
			})
		}
		both.Wait()
		answers, found := make([]string, len(keys)), 0
		m.FindAll(keys, answers)
		for i, answer := range answers {
			if found += min(len(answer), 1); answer != "" && answer != answerTo(keys[i]) {
				t.Fatalf("%v has %q", keys[i], answer)
			}
		}
		if !m.IsFull() || found < len(keys)*3/4 || found == len(keys) {
			t.Errorf("%d of %d are found", found, len(keys))
		}
	}
}
