package textfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"arbiter/internal/msg"
)

// Document is a decoded TOML file, kept to say where later checks find fault.
// A path is keys and list positions from the top: "actor", 2, "values", "hp".
type Document struct {
	filename, text string
	lines          map[string]int // by path; filled when first needed
	faults         []fault
}

type fault struct {
	line  int
	cause error
}

// Line returns the line of a path, or else of the closest table or list that
// would hold it, or else 0.
func (d *Document) Line(path ...any) int {
	if d.lines == nil {
		d.lines = locate(d.text)
	}
	for n := len(path); n > 0; n-- {
		if line, ok := d.lines[under("", path[:n]...)]; ok {
			return line
		}
	}
	return 0
}

// Fault notes that something is wrong at a path.
func (d *Document) Fault(cause error, path ...any) {
	d.faults = append(d.faults, fault{d.Line(path...), cause})
}

// Err returns the faults noted so far, by line, or nil.
func (d *Document) Err() error {
	slices.SortStableFunc(d.faults, func(a, b fault) int { return cmp.Compare(a.line, b.line) })
	var all []error
	for _, f := range d.faults[:min(len(d.faults), mostErrors)] {
		all = append(all, at(d.filename, f.line, f.cause))
	}
	if more := len(d.faults) - mostErrors; more > 0 {
		all = append(all, msg.Err("file.more", "n", more))
	}
	return errors.Join(all...)
}

// under extends the map key of a path. Keys lose their case, as in decoding.
func under(parent string, steps ...any) string {
	for _, step := range steps {
		parent += "\x00" + strings.ToLower(fmt.Sprint(step))
	}
	return parent
}

type locator struct {
	newlines []uint32
	lines    map[string]int
	tables   map[string]int // how many [[tables]] each path has had
}

func locate(text string) map[string]int {
	l := locator{lines: map[string]int{}, tables: map[string]int{}}
	for i := range len(text) {
		if text[i] == '\n' {
			l.newlines = append(l.newlines, uint32(i))
		}
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	table := ""
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			l.value(l.key(table, node), node.Value())
		} else {
			table = l.key("", node)
		}
	}
	return l.lines
}

// key notes each part of a dotted key or heading, and returns its path.
func (l *locator) key(path string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); {
		path = under(path, string(parts.Node().Data))
		l.note(path, parts.Node())
		if node.Kind == unstable.ArrayTable && parts.IsLast() {
			l.tables[path]++
		}
		if count := l.tables[path]; count > 0 {
			path = under(path, count-1)
			l.note(path, parts.Node())
		}
	}
	return path
}

func (l *locator) value(path string, node *unstable.Node) {
	for i, children := 0, node.Children(); children.Next(); i++ {
		child := children.Node()
		if node.Kind == unstable.InlineTable {
			l.value(l.key(path, child), child.Value())
		} else {
			l.note(under(path, i), child)
			l.value(under(path, i), child)
		}
	}
}

func (l *locator) note(path string, node *unstable.Node) {
	if _, seen := l.lines[path]; !seen && node.Raw.Length > 0 {
		before, _ := slices.BinarySearch(l.newlines, node.Raw.Offset)
		l.lines[path] = before + 1
	}
}

// Text returns the file as it was decoded: with any repairs that it needed.
func (d *Document) Text() string { return d.text }
