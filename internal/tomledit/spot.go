package tomledit

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// path is keys and list positions from the top of a file.
type path []any

func (p path) and(step any) path { return append(slices.Clone(p), step) }

func (p path) within(outer path) bool {
	return len(p) >= len(outer) && slices.Equal(p[:len(outer)], outer)
}

// spot is where a heading, a key with its value, or an element of a list stands in the text.
type spot struct {
	path path
	// A heading has no value.
	start, value, end int
	heading           bool
	// inline is set within braces or brackets.
	inline bool
}

// scanner finds the spots of a text that is known to be sound, in the order in which they start.
type scanner struct {
	text  string
	spots []spot
}

func scan(text string) []spot {
	s := scanner{text: text}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var table path
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			s.pair(table, node, false)
		} else {
			table = s.heading(node)
		}
	}
	return s.spots
}

func (s *scanner) heading(node *unstable.Node) (at path) {
	var offset int
	for keys := node.Key(); keys.Next(); {
		at, offset = at.and(string(keys.Node().Data)), int(keys.Node().Raw.Offset)
		count := s.elements(at)
		if node.Kind == unstable.ArrayTable && keys.IsLast() {
			at = at.and(count)
		} else if count > 0 {
			at = at.and(count - 1)
		}
	}
	s.spots = append(s.spots, spot{path: at, start: lineStart(s.text, offset), end: offset, heading: true})
	return at
}

// elements counts the [[headings]] of a list so far.
func (s *scanner) elements(list path) int {
	for _, found := range slices.Backward(s.spots) {
		if found.heading && len(found.path) == len(list)+1 && found.path.within(list) {
			if last, ok := found.path[len(list)].(int); ok {
				return last + 1
			}
		}
	}
	return 0
}

func (s *scanner) pair(at path, node *unstable.Node, inline bool) (end int) {
	var keyEnd int
	for keys := node.Key(); keys.Next(); {
		at, keyEnd = at.and(string(keys.Node().Data)), int(keys.Node().Raw.Offset+keys.Node().Raw.Length)
	}
	value := skip(s.text, keyEnd, " \t=")
	return s.value(spot{path: at, start: int(node.Raw.Offset), value: value, inline: inline}, node.Value())
}

// value works out where a value ends, which the parser does not say of lists and tables.
func (s *scanner) value(here spot, node *unstable.Node) (end int) {
	index := len(s.spots)
	s.spots = append(s.spots, here)
	end = here.value + int(node.Raw.Length)
	if node.Kind == unstable.Array || node.Kind == unstable.InlineTable {
		end = here.value + 1
		for i, children := 0, node.Children(); children.Next(); i++ {
			if node.Kind == unstable.InlineTable {
				end = s.pair(here.path, children.Node(), true)
				continue
			}
			start := skip(s.text, end, blanks+",")
			end = s.value(spot{path: here.path.and(i), start: start, value: start, inline: true}, children.Node())
		}
		end = skip(s.text, end, blanks+",") + 1
	}
	s.spots[index].end = end
	return end
}

const blanks = " \t\r\n"

// skip passes over comments and the given characters.
func skip(text string, at int, over string) int {
	for at < len(text) {
		switch {
		case text[at] == '#':
			at = lineEnd(text, at)
		case strings.IndexByte(over, text[at]) >= 0:
			at++
		default:
			return at
		}
	}
	return at
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// lineEnd is where the next line starts.
func lineEnd(text string, at int) int {
	if i := strings.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(text)
}
