package layout_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"arbiter/internal/testkit/needs"
)

var (
	code = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	link = regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	project, checked := os.DirFS(needs.Root(t)), 0
	err := fs.WalkDir(project, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".md") || strings.Contains(name, "testdata") {
			return err
		}
		page, err := fs.ReadFile(project, name)
		for _, found := range link.FindAllSubmatch(code.ReplaceAll(page, nil), -1) {
			if _, err := fs.Stat(project, path.Join(path.Dir(name), string(found[1]))); err != nil {
				t.Errorf("%s links to %s, which is not there", name, found[1])
			}
			checked++
		}
		return err
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d links: %v", checked, err)
	}
}
