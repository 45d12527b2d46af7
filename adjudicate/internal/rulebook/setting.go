package rulebook

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Setting is a decision that a campaign can change. Its default gives its type:
// true or false is a switch, an integer a number, and a string one of Values.
type Setting struct {
	ID      string   `toml:"id"`
	Name    msg.Text `toml:"name"`
	About   msg.Text `toml:"about"`
	Default any      `toml:"default"`
	Values  []string `toml:"values"`
	// Labels name Values for people.
	Labels map[string]msg.Text `toml:"label"`
	Min    *int                `toml:"min"`
	Max    *int                `toml:"max"`
}

func (s Setting) id() string { return s.ID }

var SwitchWords = map[string]bool{
	"true": true, "on": true, "yes": true, "1": true, "да": true, "вкл": true,
	"false": false, "off": false, "no": false, "0": false, "нет": false, "выкл": false,
}

// read checks a setting's value, and returns it in its standard spelling.
func (s Setting) read(written string) (string, error) {
	folded := words.Fold(written)
	switch s.Default.(type) {
	case bool:
		if on, ok := SwitchWords[folded]; ok {
			return strconv.FormatBool(on), nil
		}
		return "", msg.Err("rules.setting-word", "setting", s.ID, "value", written, "values", "true, false")
	case int64:
		low, high := Bounds(s.Min, s.Max)
		if n, err := strconv.Atoi(folded); err == nil && low <= n && n <= high {
			return strconv.Itoa(n), nil
		}
		return "", msg.Err("rules.setting-number", "setting", s.ID, "value", written, "min", low, "max", high)
	}
	if i := slices.IndexFunc(s.Values, func(v string) bool { return words.Fold(v) == folded }); i >= 0 {
		return s.Values[i], nil
	}
	return "", msg.Err("rules.setting-word", "setting", s.ID, "value", written, "values", strings.Join(s.Values, ", "))
}

// With returns a copy of the book with settings changed.
func (b *Book) With(options map[string]string) (*Book, error) {
	changed := *b
	changed.options = maps.Clone(b.options)
	for _, id := range SortedKeys(options) {
		setting := Find(b.Settings, id)
		if setting == nil {
			return nil, b.unknownSetting(id)
		}
		value, err := setting.read(options[id])
		if err != nil {
			return nil, err
		}
		changed.options[id] = value
	}
	return &changed, nil
}

func (b *Book) unknownSetting(id string) error {
	ids := IDs(b.Settings)
	if near := words.Nearest(id, ids); near != "" {
		ids = []string{near}
	}
	return msg.Err("rules.setting-unknown", "setting", id, "settings", strings.Join(ids, ", "))
}

func (b *Book) setDefaults() {
	b.options = map[string]string{}
	for _, s := range b.Settings {
		value, err := s.read(fmt.Sprint(s.Default))
		if err != nil {
			b.Mistake(msg.Explain(err), "setting", s.ID, "default")
		}
		b.options[s.ID] = value
	}
}

// Setting returns a setting's value as text.
func (b *Book) Setting(id string) string { return b.options[id] }

// On returns the value of a setting that is true or false.
func (b *Book) On(id string) bool { return b.options[id] == "true" }

// Number returns a setting that is a number.
func (b *Book) Number(id string) int {
	n, _ := strconv.Atoi(b.options[id]) // read has checked it
	return n
}

// MaxNumber bounds every number that is read or kept, so that sums cannot wrap.
const MaxNumber = 1_000_000_000

func Bounds(least, most *int) (low, high int) {
	low, high = -MaxNumber, MaxNumber
	if least != nil {
		low = *least
	}
	if most != nil {
		high = *most
	}
	return low, high
}

// Range words a pair of bounds, at least one of which is set.
func Range(least, most *int) msg.Text {
	low, high := Bounds(least, most)
	switch {
	case most == nil:
		return msg.T("rules.at-least", "min", low)
	case least == nil:
		return msg.T("rules.at-most", "max", high)
	}
	return msg.T("rules.between", "min", low, "max", high)
}
