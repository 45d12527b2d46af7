package adjudicate

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
	"arbiter/internal/rawtoml"
)

// Remark is a mistake in a rulebook file, or a warning of a part that loads but does not do what it seems to.
type Remark struct {
	// Path leads to it by keys, and by id through lists of tables: "percent", "factor", "rain", "value".
	Path []string
	Line int
	// Text says what is wrong, and Located also says where.
	Text, Located msg.Text
	// Unused marks an entry that is sound, and only waits for something to use it.
	Unused bool
}

// Review is Parse with remarks. Beside a rulebook they are warnings, by line: changes that have no
// effect, and names that are taken. Beside an error they are those of its mistakes that have a path.
func Review(filename string, data []byte) (*Rulebook, []Remark, error) {
	l, err := loadFile(filename, data)
	if err != nil {
		return nil, l.remarks, err
	}
	a := audit{loading: l}
	if a.base, err = underlay(l.own, l.doc); err != nil {
		return nil, nil, err
	}
	a.table(a.top, a.base, a.book.whole, nil)
	a.options()
	a.sections()
	a.unused()
	slices.SortStableFunc(a.remarks, func(x, y Remark) int { return cmp.Compare(x.Line, y.Line) })
	return a.book, a.remarks, nil
}

// audit compares a file that loads with what it is merged into.
type audit struct {
	loading
	base rawTOML
}

// table goes through one table of the file, beside the same table of the base (nil if it is new) and of the whole.
func (a *audit) table(own, base, whole rawTOML, path []string) {
	for _, key := range rulebook.SortedKeys(own) {
		here := append(slices.Clone(path), key)
		inner, isTable := own[key].(rawTOML)
		switch {
		case key == "id", key == "name" && own[key] == rawtoml.ID(own), len(path) == 0 && key == "options":
		case key == "aliases":
			a.aliases(own, base, here)
		case isTable && !rawtoml.IsText(inner):
			a.table(inner, rawtoml.At(base, key), rawtoml.At(whole, key), here)
		case rawtoml.Entries(own, key) != nil:
			a.list(rawtoml.Entries(own, key), rawtoml.Entries(base, key), rawtoml.Entries(whole, key), here)
		case base != nil && restates(key, own[key], base[key]):
			a.remark(msg.T("warning.same"), here...)
		}
	}
}

func (a *audit) list(own, base, whole []rawTOML, path []string) {
	a.takenNames(own, base, whole, path)
	for _, entry := range own {
		id := rawtoml.ID(entry)
		here, old := append(slices.Clone(path), id), rawtoml.Find(base, id)
		if old != nil && len(entry) == 1 {
			a.remark(msg.T("warning.only-id"), here...)
		}
		a.table(entry, old, rawtoml.Find(whole, id), here)
	}
}

// restates reports whether a key of the file says what the base says already.
func restates(key string, value, old any) bool {
	if text, ok := value.(rawTOML); ok {
		was, _ := old.(rawTOML)
		return !slices.ContainsFunc(rulebook.SortedKeys(text), func(lang string) bool { return text[lang] != was[lang] })
	}
	if old == nil {
		return value == false && key != "takes-turn" // the one switch that is not off when left out
	}
	return reflect.DeepEqual(value, old)
}

// options finds the settings given the value that they have anyway. A file that states them all means to pin them.
func (a *audit) options() {
	own := rawtoml.At(a.top, "options")
	if len(own) == len(a.book.system.Settings) {
		return
	}
	for _, id := range rulebook.SortedKeys(own) {
		usual, ok := rawtoml.At(a.base, "options")[id]
		if !ok {
			usual = rawtoml.Find(rawtoml.Entries(a.book.whole, "setting"), id)["default"]
		}
		other, err := a.book.system.With(map[string]string{id: fmt.Sprint(usual)})
		if err == nil && other.Setting(id) == a.book.system.Setting(id) {
			a.remark(msg.T("warning.same"), "options", id)
		}
	}
}

// sections finds the tables of a mechanic that the game does not have.
func (a *audit) sections() {
	for _, name := range rulebook.SortedKeys(mechanics) {
		if a.top[name] != nil && a.book.file.Mechanic != name {
			a.remark(msg.T("warning.other-mechanic", "mechanic", name), name)
		}
	}
}
