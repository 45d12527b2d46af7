package tomledit

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

const awkward = `# On top.
title = 'one' # beside
about.ru = "раз, # два"
about.en = """
two ] lines"""
list = [ 1, 2 , # within
  3 ]
rows = [
  { id = "a", n = 1, deep = { x = [], y.z = true, y.w = 2 } }, # first
  # between
  { id = "b" },
]

[plain]
"с пробелом" = -1

# About the first move.
[[game.move]]
id = "first"
[game.move.text]
said = "hello"
[[game.move.tier]]
id = "low"
[[game.move.tier]]
id = "high"

[[game.move]] # the second
id = "second"
`

func decoded(t *testing.T, text string) (tree Table) {
	t.Helper()
	if err := toml.Unmarshal([]byte(text), &tree); err != nil {
		t.Fatal(err)
	}
	return tree
}

// mutate changes, adds or removes one thing somewhere in a value, and says where.
func mutate(r *rand.Rand, value any, at path) (any, path) {
	fresh := []any{int64(-15), "\"ы\"\n\\ # \x7f", true, []any{"a"}, Table{"ru": "да"}, []any{Table{"id": "x"}}}[r.IntN(6)]
	switch value := value.(type) {
	case Table:
		keys := keysOf(value)
		if len(keys) == 0 || r.IntN(6) == 0 {
			key := fmt.Sprint("ключ ", r.Int())
			value[key] = fresh
			return value, at.and(key)
		}
		key := keys[r.IntN(len(keys))]
		if len(keys) > 1 && r.IntN(6) == 0 {
			delete(value, key)
			return value, at.and(key)
		}
		value[key], at = mutate(r, value[key], at.and(key))
		return value, at
	case []any:
		if len(value) == 0 || r.IntN(5) == 0 {
			return append(value, Table{"id": fmt.Sprint(r.Int())}), at.and(len(value))
		}
		i := r.IntN(len(value))
		if len(value) > 1 && r.IntN(5) == 0 {
			return slices.Delete(value, i, i+1), at.and(i)
		}
		value[i], at = mutate(r, value[i], at.and(i))
		return value, at
	}
	return fresh, at
}

// strangers returns the lines that hold no part of what is at a path, nor of the inline value around it.
func strangers(text string, at path) (lines []string) {
	spots, offset := scan(text), 0
	for line := range strings.Lines(text) {
		start, end := offset, offset+len(line)
		offset = end
		if !slices.ContainsFunc(spots, func(s spot) bool {
			return s.start < end && s.end >= start && (s.path.within(at) || !s.heading && at.within(s.path) && !hasOwnLine(text, spots, at))
		}) {
			lines = append(lines, line)
		}
	}
	return lines
}

func hasOwnLine(text string, spots []spot, at path) bool {
	return slices.ContainsFunc(spots, func(s spot) bool {
		return slices.Equal(s.path, at) && strings.HasPrefix(text[s.end:], ",\n")
	})
}

func TestAnEditChangesOnlyItsOwnKey(t *testing.T) {
	texts := []string{awkward, strings.ReplaceAll(awkward, "\n", "\r\n")}
	for _, name := range []string{"lighthouse", "saltroad", "percent-house"} {
		data, err := os.ReadFile("../../docs/examples/" + name + ".toml")
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(data))
	}
	for seed := range uint64(300) {
		r, text := rand.New(rand.NewPCG(seed, 1)), texts[int(seed)%len(texts)]
		for range 4 {
			want := decoded(t, text)
			_, at := mutate(r, want, nil)
			got, err := Rewrite(text, want)
			if err != nil || inline(decoded(t, got)) != inline(want) {
				t.Fatalf("seed %d, at %v: %v\n%s", seed, at, err, text)
			}
			rest := got
			for _, line := range strangers(text, at) {
				var kept bool
				if _, rest, kept = strings.Cut(rest, line); !kept {
					t.Fatalf("seed %d: an edit at %v lost or moved %q:\n%s", seed, at, line, got)
				}
			}
			text = got
		}
	}
}

func TestAChangedNumberKeepsItsLine(t *testing.T) {
	want := decoded(t, awkward)
	want["rows"].([]any)[0].(Table)["n"] = int64(-15)
	if got, err := Rewrite(awkward, want); err != nil || got != strings.Replace(awkward, "n = 1,", "n = -15,", 1) {
		t.Errorf("%v:\n%s", err, got)
	}
}
