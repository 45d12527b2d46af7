package scenario

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"arbiter/internal/testkit/needs"
)

var (
	exampleBlock = regexp.MustCompile("(?ms)^```example\n(.*?)^```")
	exampleInput = regexp.MustCompile(`^(rules|cast|as|dice|option|given): *(.*)`)
)

// Docs runs the ```example blocks of a page. rules is a built-in name or a file;
// all paths start from the project's root.
func Docs(t *testing.T, page, rules, cast string) {
	t.Helper()
	root := needs.Root(t)
	text := string(read(t, filepath.Join(root, page)))
	blocks := exampleBlock.FindAllStringSubmatchIndex(text, -1)
	if blocks == nil {
		t.Fatalf("%s has no examples", page)
	}
	for _, at := range blocks {
		t.Run("line "+strconv.Itoa(1+strings.Count(text[:at[0]], "\n")), func(t *testing.T) {
			e := example{rules: rules, cast: cast}
			e.Options, e.Given, e.After, e.Problem = rawTOML{}, map[string]rawTOML{}, map[string]rawTOML{}, false
			for line := range strings.Lines(text[at[2]:at[3]]) {
				e.read(t, strings.TrimSpace(line))
			}
			if !e.expects {
				t.Fatal("the example has no → line")
			}
			e.run(t, openRules(t, root, e.rules), openCast(t, filepath.Join(root, e.cast)))
		})
	}
}

type example struct {
	testCase
	rules, cast string
	expects     bool
}

func (e *example) read(tb testing.TB, line string) {
	if result, ok := strings.CutPrefix(line, "→"); ok {
		e.expect(strings.TrimSpace(result))
		return
	}
	m := exampleInput.FindStringSubmatch(line)
	if m == nil {
		e.Post += line + "\n"
		return
	}
	switch value := m[2]; m[1] {
	case "rules":
		e.rules = value
	case "cast":
		e.cast = value
	case "as":
		e.Author = value
	case "dice":
		for face := range strings.FieldsSeq(strings.ReplaceAll(value, ",", " ")) {
			e.Dice = append(e.Dice, must(strconv.Atoi(face))(tb))
		}
	case "option":
		id, setting, _ := strings.Cut(value, "=")
		e.Options[id] = setting
	case "given":
		name, list, _ := strings.Cut(value, ": ")
		given := pairs(list)
		if has, ok := given["has"]; ok {
			given["tags"] = has
			delete(given, "has")
		}
		e.Given[name] = given
	}
}

func (e *example) expect(result string) {
	e.expects = true
	switch name, rest, named := strings.Cut(result, ": "); {
	case name == "refused" || name == "problem":
		e.Refused, e.Problem = name == "refused", any(true)
		if named {
			e.Problem = rest
		}
	case name == "suggests":
		e.Suggestion = rest
	case name == "says":
		e.Says = append(e.Says, rest)
	case named:
		e.After[name] = pairs(rest)
	default:
		e.Rulings = append(e.Rulings, pairs(result))
	}
}

// pairs reads "hp 3, has dead, odds.full 0.4167".
func pairs(list string) rawTOML {
	all := rawTOML{}
	for pair := range strings.SplitSeq(list, ", ") {
		key, text, _ := strings.Cut(pair, " ")
		var value any = text
		if n, err := strconv.ParseInt(strings.ReplaceAll(text, "−", "-"), 10, 64); err == nil {
			value = n
		} else if p, err := strconv.ParseFloat(text, 64); err == nil {
			value = p
		}
		if outer, inner, nested := strings.Cut(key, "."); nested {
			if all[outer] == nil {
				all[outer] = rawTOML{}
			}
			all[outer].(rawTOML)[inner] = value
		} else if key == "has" || key == "lacks" || key == "flags" {
			held, _ := all[key].([]any)
			all[key] = append(held, text)
		} else {
			all[key] = value
		}
	}
	return all
}
