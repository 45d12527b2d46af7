// Package layout_test holds the rules of docs/architecture.md on who may import whom.
package layout_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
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
	groundFloor = []string{
		"internal/game", "internal/post", "internal/dice", "internal/words", "internal/msg",
		"internal/stamp", "internal/textfile", "internal/rawtoml", "internal/wholefile", "internal/engines", "internal/idle", "templates",
	}
	frontEnds = []string{"cmd/arbiter", "internal/web"}
	// floors are the packages of each stage, lowest first. A package imports none from a floor above its own.
	floors = [][]string{
		inside("adjudicate", "reading/phrase", "rulebook", "battlefield", "reading/prose", "reading", "rules", "mechanics"),
		inside("ingest/forum", "weburl", "css", "digits", "dates", "profile", "typed", "scrape", "fetch", "api", "member", "reply", "guess", "doctor"),
		inside("render", "markup", "battlemap", "reply", "book"),
	}
	stages = []string{"ingest", "adjudicate", "render", "storage"}
	// impure is what would give the rules I/O, a clock, chance or markup.
	impure = []string{"os", "net", "time", "database", "log", "syscall", "html", "text/template", "crypto/rand", "internal/post", "github.com/yuin/goldmark"}
)

func inside(stage string, names ...string) (packages []string) {
	for _, name := range names {
		packages = append(packages, stage+"/internal/"+name)
	}
	return append(packages, stage)
}

// looksUp reports whether target is on a higher floor of pkg's stage.
func looksUp(pkg, target string) bool {
	for _, stage := range floors {
		floorOf := func(name string) int {
			return slices.IndexFunc(stage, func(floor string) bool { return within(name, floor) })
		}
		if from := floorOf(pkg); from >= 0 && floorOf(target) > from {
			return true
		}
	}
	return false
}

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
	case looksUp(pkg, target):
		return "a package imports only the floors below its own"
	case within(pkg, "adjudicate/internal/reading") && target == "internal/dice":
		return "a reader knows no dice"
	case within(target, "internal/testkit") && !within(pkg, "internal/testkit"):
		return "the test kit is for tests"
	case strings.HasPrefix(pkg, "internal/desk/") && target == "internal/desk":
		return "a workflow does not know the desk that wires it"
	case within(pkg, groundFloor...) && !within(target, groundFloor...):
		return "the ground floor stands on nothing above it"
	case within(pkg, stages...) && !within(target, top) && !within(target, groundFloor...):
		return "a stage imports only the ground floor"
	case within(pkg, "internal/desk") && within(target, "internal/web", "internal/demo"):
		return "the desk does not know its callers"
	}
	return ""
}

// eachSource parses every Go file of the product.
func eachSource(t *testing.T, visit func(name string, file *ast.File)) {
	project, parsed := os.DirFS(needs.Root(t)), 0
	err := fs.WalkDir(project, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
		if err == nil {
			visit(name, file)
			parsed++
		}
		return err
	})
	if err != nil || parsed == 0 {
		t.Fatalf("parsed %d files: %v", parsed, err)
	}
}

func TestImportsKeepToTheLayers(t *testing.T) {
	eachSource(t, func(name string, file *ast.File) {
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			if rule := breach(path.Dir(name), imported); rule != "" {
				t.Errorf("%s imports %s, but %s", name, imported, rule)
			}
		}
	})
}

// The commands and the pages show stored types, but leave reading and writing them to the desk.
func TestFrontEndsDoNotReachIntoTheStore(t *testing.T) {
	eachSource(t, func(name string, file *ast.File) {
		if !within(path.Dir(name), frontEnds...) {
			return
		}
		for node := range ast.Preorder(file) {
			selector, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			written := types.ExprString(selector)
			if written == "storage.Get" || written == "storage.Tx" || strings.Contains(written, ".Store.") {
				t.Errorf("%s uses %s", name, written)
			}
		}
	})
}

func TestEachPackageSaysWhatItIsFor(t *testing.T) {
	comments := map[string]int{}
	eachSource(t, func(name string, file *ast.File) {
		comments[path.Dir(name)] += 0
		opening := file.Doc.Text()
		if strings.HasPrefix(opening, "Package "+file.Name.Name+" ") || file.Name.Name == "main" && opening != "" {
			comments[path.Dir(name)]++
		}
	})
	for pkg, count := range comments {
		if count != 1 {
			t.Errorf("%s has %d package comments", pkg, count)
		}
	}
}

func TestEachRuleCatchesABreach(t *testing.T) {
	for _, c := range [][2]string{
		{"render", "arbiter/storage"},
		{"ingest/forum", "arbiter/internal/config"},
		{"adjudicate/internal/mechanics/tau", "time"},
		{"adjudicate", "crypto/rand"},
		{"internal/game", "arbiter/render"},
		{"internal/desk/draft", "arbiter/internal/web"},
		{"internal/web", "database/sql"},
		{"storage", "C"},
		{"adjudicate/internal/reading/action", "arbiter/adjudicate/internal/rules"},
		{"adjudicate/internal/rulebook", "arbiter/adjudicate/internal/reading/order"},
		{"adjudicate/internal/reading/order", "arbiter/internal/dice"},
		{"ingest/forum/internal/scrape", "arbiter/ingest/forum/internal/fetch"},
		{"render/internal/markup", "arbiter/render"},
		{"internal/desk/draft", "arbiter/internal/desk"},
		{"internal/web", "arbiter/internal/testkit/needs"},
	} {
		if breach(c[0], c[1]) == "" {
			t.Errorf("%s may import %s", c[0], c[1])
		}
	}
}
