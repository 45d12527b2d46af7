package layout_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"arbiter/internal/testkit/needs"
)

var (
	// public are the packages that another module can import.
	public = []string{"adjudicate", "ingest", "ingest/forum", "render", "storage", "templates"}
	// pinned are the internal packages whose types the public functions use.
	pinned = []string{"internal/game", "internal/post", "internal/dice", "internal/msg"}
)

// TestTheReleasedAPIStillStands compares the code with testdata/api-RELEASE.txt,
// a line for each thing that a program could use. Additions are allowed.
func TestTheReleasedAPIStillStands(t *testing.T) {
	now := apiOf(t, needs.Root(t))
	for _, release := range []string{"88eb94c"} {
		listed, err := os.ReadFile("testdata/api-" + release + ".txt")
		if err != nil || len(listed) == 0 {
			t.Fatalf("no API of %s: %v", release, err)
		}
		for line := range strings.Lines(string(listed)) {
			if line = strings.TrimSpace(line); !slices.Contains(now, line) {
				t.Errorf("%s had this, which is gone or changed: %s", release, line)
			}
		}
	}
}

// TestListTheAPI writes the list for a release, from the checkout in ARBITER_API_OF.
func TestListTheAPI(t *testing.T) {
	checkout, release := os.Getenv("ARBITER_API_OF"), os.Getenv("ARBITER_RELEASE")
	if checkout == "" || release == "" {
		t.Skip("set ARBITER_API_OF and ARBITER_RELEASE to list a release's API")
	}
	list := strings.Join(apiOf(t, checkout), "\n") + "\n"
	if err := os.WriteFile("testdata/api-"+release+".txt", []byte(list), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestAdjudicateNamesAllThatItsFunctionsUse(t *testing.T) {
	scope := load(t, needs.Root(t))("adjudicate").Scope()
	api, named := newAPI(), map[*types.TypeName]bool{}
	for _, name := range scope.Names() {
		if object := scope.Lookup(name); object.Exported() {
			api.add(object)
			if alias, ok := object.(*types.TypeName); ok {
				named[types.Unalias(alias.Type()).(*types.Named).Obj()] = true
			}
		}
	}
	for used := range api.seen {
		if !named[used] {
			t.Errorf("an outside program cannot name %s.%s", used.Pkg().Name(), used.Name())
		}
	}
}

// load returns a function that imports a package of the module in dir, as compiled.
func load(t *testing.T, dir string) func(pkg string) *types.Package {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}")
	for _, pkg := range public {
		list.Args = append(list.Args, "./"+pkg)
	}
	list.Dir = dir
	out, err := list.Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	files := map[string]string{}
	for line := range strings.Lines(string(out)) {
		pkg, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		files[pkg] = file
	}
	open := func(pkg string) (io.ReadCloser, error) { return os.Open(files[pkg]) }
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", open)
	return func(pkg string) *types.Package {
		imported, err := compiled.Import("arbiter/" + pkg)
		if err != nil {
			t.Fatal(err)
		}
		return imported
	}
}

func apiOf(t *testing.T, dir string) []string {
	api, imported := newAPI(), load(t, dir)
	for _, pkg := range public {
		scope := imported(pkg).Scope()
		for _, name := range scope.Names() {
			if object := scope.Lookup(name); object.Exported() {
				api.add(object)
			}
		}
	}
	slices.Sort(api.lines)
	return slices.Compact(api.lines)
}

// api gathers exported objects, and the members of every type of ours that they lead to.
type api struct {
	lines []string
	seen  map[*types.TypeName]bool
}

func newAPI() *api { return &api{seen: map[*types.TypeName]bool{}} }

func (a *api) add(object types.Object) {
	name := home(object.Pkg()) + "." + object.Name()
	switch object := object.(type) {
	case *types.Const:
		a.note("const %s %s = %s", name, a.spell(object.Type()), object.Val().ExactString())
	case *types.TypeName:
		a.note("type %s = %s", name, a.spell(object.Type()))
	default:
		a.note("%s %s", name, a.spell(object.Type()))
	}
}

func (a *api) note(format string, args ...any) {
	a.lines = append(a.lines, fmt.Sprintf(format, args...))
}

// home names a package as its users know it. A type that has moved below a
// public package, and is an alias there, keeps that package's name.
func home(pkg *types.Package) string {
	own := strings.TrimPrefix(pkg.Path(), "arbiter/")
	if front, _, below := strings.Cut(own, "/internal/"); below {
		return path.Base(front)
	}
	if slices.Contains(pinned, own) {
		return own
	}
	return pkg.Name()
}

// spell writes a type without aliases or the names of parameters, which callers do not depend on.
func (a *api) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return a.spellNamed(t)
	case *types.Pointer:
		return "*" + a.spell(t.Elem())
	case *types.Slice:
		return "[]" + a.spell(t.Elem())
	case *types.Map:
		return "map[" + a.spell(t.Key()) + "]" + a.spell(t.Elem())
	case *types.Signature:
		dots := map[bool]string{true: "..."}[t.Variadic()]
		return "func(" + a.spellAll(t.Params()) + dots + ") (" + a.spellAll(t.Results()) + ")"
	default:
		return types.TypeString(t, home)
	}
}

func (a *api) spellAll(tuple *types.Tuple) string {
	var all []string
	for v := range tuple.Variables() {
		all = append(all, a.spell(v.Type()))
	}
	return strings.Join(all, ", ")
}

func (a *api) spellNamed(t *types.Named) string {
	object := t.Obj()
	if object.Pkg() == nil {
		return object.Name()
	}
	name := home(object.Pkg()) + "." + object.Name()
	if strings.HasPrefix(object.Pkg().Path(), "arbiter/") && !a.seen[object] {
		a.seen[object] = true
		a.addMembers(name, t)
	}
	var arguments []string
	for argument := range t.TypeArgs().Types() {
		arguments = append(arguments, a.spell(argument))
	}
	if arguments != nil {
		name += "[" + strings.Join(arguments, ", ") + "]"
	}
	return name
}

func (a *api) addMembers(name string, t *types.Named) {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		a.addFields(name, fields)
	} else {
		a.note("%s is %s", name, a.spell(t.Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method.Obj().Exported() {
			a.note("%s.%s %s", name, method.Obj().Name(), a.spell(method.Type()))
		}
	}
}

func (a *api) addFields(name string, fields *types.Struct) {
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if field.Exported() {
			a.note("%s", strings.TrimSpace(fmt.Sprintf("%s.%s %s %s", name, field.Name(), a.spell(field.Type()), fields.Tag(i))))
		} else if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			a.addFields(name, inner)
		}
	}
}
