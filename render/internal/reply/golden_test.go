package reply

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbiter/internal/msg"
	"arbiter/internal/testkit/sample"
	"arbiter/render/internal/markup"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func TestSampleReply(t *testing.T) {
	reply := sample.Reply(msg.RU)
	golden(t, "reply.ru.md", Markdown(reply, markup.Dialect{}))
	golden(t, "reply.en.md", Markdown(sample.Reply(msg.EN), markup.Dialect{}))
	golden(t, "reply.phpbb.txt", markup.BBCode(Markdown(reply, markup.Dialect{}), markup.DialectOf("phpbb")))
	golden(t, "private.md", PrivateMessages(reply, markup.Dialect{})[0].Markdown)
	golden(t, "notes.txt", Notes(reply.Verdict, msg.RU))
}
