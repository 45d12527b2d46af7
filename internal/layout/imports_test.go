// Package layout_test holds the rules of docs/architecture.md on who may import whom.
package layout_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"arbiter/internal/testkit/needs"
)

var (
	groundFloor = []string{"internal/game", "internal/post", "internal/dice", "internal/words", "internal/msg", "internal/stamp", "internal/textfile", "internal/wholefile", "templates"}
	stages      = []string{"ingest", "adjudicate", "render", "storage"}
	// impure is what would give the rules I/O, a clock, chance or markup.
	impure = []string{"os", "net", "time", "database", "log", "syscall", "html", "text/template", "crypto/rand", "internal/post", "github.com/yuin/goldmark"}
)

func within(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return pkg == root || strings.HasPrefix(pkg, root+"/") })
}

// breach says which rule an import breaks, or "".
func breach(pkg, imported string) string {
	target, own := strings.CutPrefix(imported, "arbiter/")
	top, _, _ := strings.Cut(pkg, "/")
	switch {
	case imported == "C":
		return "no cgo"
	case top == "adjudicate" && within(target, impure...):
		return "adjudicate is pure"
	case imported == "database/sql" && top != "storage":
		return "only storage speaks SQL"
	case !own:
		return ""
	case within(pkg, groundFloor...) && !within(target, groundFloor...):
		return "the ground floor stands on nothing above it"
	case within(pkg, stages...) && !within(target, top) && !within(target, groundFloor...):
		return "a stage imports only the ground floor"
	case within(pkg, "internal/desk") && within(target, "internal/web", "internal/demo"):
		return "the desk does not know its callers"
	}
	return ""
}

func TestImportsKeepToTheLayers(t *testing.T) {
	project, checked := os.DirFS(needs.Root(t)), 0
	err := fs.WalkDir(project, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			if rule := breach(path.Dir(name), imported); rule != "" {
				t.Errorf("%s imports %s, but %s", name, imported, rule)
			}
			checked++
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

func TestEachRuleCatchesABreach(t *testing.T) {
	for _, c := range [][2]string{
		{"render", "arbiter/storage"},
		{"ingest/forum", "arbiter/internal/config"},
		{"adjudicate/internal/tau", "time"},
		{"adjudicate", "crypto/rand"},
		{"internal/game", "arbiter/render"},
		{"internal/desk/draft", "arbiter/internal/web"},
		{"internal/web", "database/sql"},
		{"storage", "C"},
	} {
		if breach(c[0], c[1]) == "" {
			t.Errorf("%s may import %s", c[0], c[1])
		}
	}
}
