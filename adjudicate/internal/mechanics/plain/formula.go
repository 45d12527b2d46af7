package plain

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/msg"
)

// A formula is checked twice. First its tree is translated node by node, which
// admits only arithmetic, comparisons and a few functions: there is no loop, list
// or range to spend time in. Every number becomes a float, so none can wrap, and
// every name an input. Then expr checks the types of what is left.
type formula struct {
	text    string
	program *vm.Program
	inputs  []input
	// label names the value that the formula is, if it is nothing more.
	label msg.Text
}

// input is something that a formula reads from the act: a float64, a bool or a string.
type input func(*scope) any

const (
	longestFormula = 500
	mostDice       = 100
	mostSides      = 10_000
)

// stage says how much is known when a formula is worked out.
type stage int

const (
	beforeRoll stage = iota
	// afterRoll formulas know the total, and roll nothing more: odds come from them.
	afterRoll
	inEffect
)

var bareDice = regexp.MustCompile(`(^|[^\pL\d_."'])(\d*)[dDдДкК](\d+)\b`)

// spellings are the ways in which people who do not program write signs.
var (
	spellings = map[string]string{
		"−": "-", "–": "-", "×": "*", "≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "≠": "!=", "<>": "!=", "=": "==", "\u00a0": " ",
		"и": "and", "или": "or", "не": "not",
	}
	spelt = regexp.MustCompile(`'[^']*'|"[^"]*"|[\pL\d_]+|[=<>!]+|.`)
)

func respell(text string) string {
	return spelt.ReplaceAllStringFunc(text, func(part string) string { return cmp.Or(spellings[part], part) })
}

// compile checks a formula that must give the type of sample.
func (l *loader) compile(text string, at stage, sample any) (*formula, error) {
	if len([]rune(text)) > longestFormula {
		return nil, msg.Err("rulebook.formula-long", "most", longestFormula)
	}
	source := respell(text)
	if !strings.Contains(source, "roll(") {
		source = bareDice.ReplaceAllString(source, `${1}roll("${2}d${3}")`)
	}
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, explain("rulebook.formula-syntax", text, err)
	}
	t := translator{loader: l, stage: at, env: functions(nil)}
	if source, err = t.node(tree.Node); err != nil {
		return nil, err
	}
	program, err := expr.Compile(source, expr.Env(t.env), expr.DisableAllBuiltins(), expr.Optimize(false))
	if err != nil {
		return nil, msg.Err("rulebook.formula-types", "formula", text)
	}
	f := &formula{text: text, program: program, inputs: t.inputs}
	if source == inputName(0) {
		f.label = t.label
	}
	if result, err := expr.Run(program, t.env); err != nil || fmt.Sprintf("%T", result) != fmt.Sprintf("%T", sample) {
		return nil, msg.Err("rulebook.formula-wants-"+fmt.Sprintf("%T", sample), "formula", text)
	}
	return f, nil
}

func explain(key, text string, err error) error {
	column := 1
	if at, ok := errors.AsType[*file.Error](err); ok {
		column = at.Column + 1
	}
	return msg.Err(key, "formula", text, "column", column)
}

func inputName(i int) string { return fmt.Sprintf("v%d", i) }

// functions are all that a formula can call. With no scope, dice give 1.
func functions(s *scope) map[string]any {
	return map[string]any{
		"min":   func(first float64, rest ...float64) float64 { return slices.Min(append(rest, first)) },
		"max":   func(first float64, rest ...float64) float64 { return slices.Max(append(rest, first)) },
		"abs":   math.Abs,
		"floor": math.Floor,
		"ceil":  math.Ceil,
		"round": math.Round,
		"mod":   math.Mod,
		"dice": func(count, sides float64) float64 {
			if s == nil {
				return 1
			}
			if fits := count <= mostDice && 1 <= sides && sides <= mostSides; !fits {
				return math.NaN()
			}
			return float64(rules.Sum(s.Roll("effect", int(max(count, 0)), int(sides))))
		},
	}
}

func (f *formula) run(s *scope) any {
	env := functions(s)
	for i, read := range f.inputs {
		env[inputName(i)] = read(s)
	}
	result, err := expr.Run(f.program, env)
	if err != nil {
		s.fail(f)
	}
	return result
}

// number works a formula out, rounding down. One that gives no number fails the act.
func (f *formula) number(s *scope) int {
	n, ok := f.run(s).(float64)
	if !ok || math.IsNaN(n) || math.Abs(n) > rulebook.MaxNumber {
		s.fail(f)
		return 0
	}
	// Thirds and tenths are inexact, and must not round a whole result down.
	const slack = 1e-9
	return int(math.Floor(n + slack))
}

// holds works a condition out. No condition always holds.
func (f *formula) holds(s *scope) bool {
	if f == nil {
		return true
	}
	holds, ok := f.run(s).(bool)
	if !ok {
		s.fail(f)
	}
	return holds
}
