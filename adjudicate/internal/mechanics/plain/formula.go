package plain

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/idle"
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
	// isStat is set if it is nothing more than the stat that the tag names.
	isStat bool
	// reads holds the figures of the roll that it uses.
	reads map[string]bool
}

func (f *formula) labelIn(s *scope) msg.Text {
	if f.isStat {
		return s.Book.ValueLabel("", s.names[stat])
	}
	return f.label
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
	// withPool formulas choose among rolls, and know how many dice the usual one has.
	withPool
	// afterRoll formulas know the total, and roll nothing more: odds come from them.
	afterRoll
	inText
	inEffect
)

var bareDice = idle.Regexp(`(^|[^\pL\d_."'])(\d*)[dDдДкК](\d+)\b`)

// The parser has a count of its own, over lists, so ours goes by another name.
const countFaces = "count_faces"

var countCall = idle.Regexp(`(^|[^\pL\d_.])count\s*\(`)

// spellings are the ways in which people who do not program write signs.
var (
	spellings = map[string]string{
		"−": "-", "–": "-", "×": "*", "≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "≠": "!=", "<>": "!=", "=": "==", "\u00a0": " ",
		"и": "and", "или": "or", "не": "not",
	}
	spelt = idle.Regexp(`'[^']*'|"[^"]*"|[\pL\d_]+|[=<>!]+|.`)
)

func respell(text string) string {
	return spelt().ReplaceAllStringFunc(text, func(part string) string { return cmp.Or(spellings[part], part) })
}

// compile checks a formula that must give the type of sample.
func (l *loader) compile(text string, at stage, sample any) (*formula, error) {
	if len([]rune(text)) > longestFormula {
		return nil, msg.Err("rulebook.formula-long", "most", longestFormula)
	}
	source := respell(text)
	if !strings.Contains(source, "roll(") {
		source = bareDice().ReplaceAllString(source, `${1}roll("${2}d${3}")`)
	}
	source = countCall().ReplaceAllString(source, "${1}"+countFaces+"(")
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, explain("rulebook.formula-syntax", text, err)
	}
	t := translator{loader: l, stage: at, env: functions(nil), reads: map[string]bool{}}
	if source, err = t.node(tree.Node); err != nil {
		return nil, err
	}
	program, err := expr.Compile(source, expr.Env(t.env), expr.DisableAllBuiltins(), expr.Optimize(false))
	if err != nil {
		return nil, msg.Err("rulebook.formula-types", "formula", text)
	}
	f := &formula{text: text, program: program, inputs: t.inputs, reads: t.reads}
	if onlyInput().MatchString(source) {
		f.label, f.isStat = t.label, t.reads[stat]
	}
	if at == afterRoll {
		maps.Copy(l.move.tiersRead, t.reads)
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

// onlyInput is a formula that is one number or flag, perhaps added to nothing.
var onlyInput = idle.Regexp(`^\(*(?:0\.0 \+ )?\(?v0(?: \? 1\.0 : 0\.0)?\)*$`)

func inputName(i int) string { return "v" + strconv.Itoa(i) }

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
	env := s.envs[f]
	if env == nil {
		env = functions(s)
		s.envs[f] = env
	}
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
