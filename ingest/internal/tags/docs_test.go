package tags

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestThePlayersPagesSayWhatIsRead(t *testing.T) {
	example := regexp.MustCompile("(?s)```post\r?\n(.*?)→ (.*?)\r?\n```")
	for _, page := range []string{"../../../docs/tags.md", "../../../docs/tags.ru.md"} {
		text, err := os.ReadFile(page)
		examples := example.FindAllStringSubmatch(string(text), -1)
		if err != nil || len(examples) == 0 {
			t.Fatalf("%s has no examples: %v", page, err)
		}
		for _, e := range examples {
			if got, want := brief(tagsOf(e[1])), strings.Replace(e[2], ": ", ":", 1); got != want {
				t.Errorf("%s: got %q, want %q", page, got, want)
			}
		}
	}
}
