package plain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"

	"arbiter/internal/msg"
)

// translator rewrites a formula's tree as text in which every name is an input.
type translator struct {
	*loader
	stage  stage
	env    map[string]any
	inputs []input
	label  msg.Text
	reads  map[string]bool
}

var operators = []string{"+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=", "and", "or", "not", "&&", "||", "!"}

func (t *translator) node(node ast.Node) (string, error) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return strconv.Itoa(n.Value) + ".0", nil
	case *ast.FloatNode:
		return strconv.FormatFloat(n.Value, 'e', -1, 64), nil
	case *ast.BoolNode, *ast.StringNode:
		return n.String(), nil
	case *ast.IdentifierNode:
		return t.name(n.Value)
	case *ast.MemberNode:
		if owner, key, ok := member(n); ok {
			return t.valueOf(owner, key)
		}
	case *ast.UnaryNode:
		if slices.Contains(operators, n.Operator) {
			return t.format("("+n.Operator+" %s)", n.Node)
		}
	case *ast.BinaryNode:
		if n.Operator == "%" {
			return t.format("mod(%s, %s)", n.Left, n.Right)
		}
		if slices.Contains([]string{"+", "-", "*"}, n.Operator) {
			left, leftErr := t.asNumber(n.Left)
			right, err := t.asNumber(n.Right)
			return "(" + left + " " + n.Operator + " " + right + ")", cmp.Or(leftErr, err)
		}
		if slices.Contains(operators, n.Operator) {
			return t.format("(%s "+n.Operator+" %s)", n.Left, n.Right)
		}
	case *ast.ConditionalNode:
		return t.format("(%s ? %s : %s)", n.Cond, n.Exp1, n.Exp2)
	case *ast.BuiltinNode:
		return t.call(n.Name, n.Arguments)
	case *ast.CallNode:
		return t.callee(n)
	}
	return "", msg.Err("rulebook.formula-forbidden", "part", node.String())
}

// asNumber lets a flag count as 1 or 0 in a sum.
func (t *translator) asNumber(node ast.Node) (string, error) {
	part, err := t.node(node)
	if _, isFlag := t.env[part].(bool); isFlag {
		part = "(" + part + " ? 1.0 : 0.0)"
	}
	return part, err
}

// member reads "target.hp" or `actor["Ближний бой"]`.
func member(n *ast.MemberNode) (owner, key string, ok bool) {
	holder, isName := n.Node.(*ast.IdentifierNode)
	property, isText := n.Property.(*ast.StringNode)
	if !isName || !isText {
		return "", "", false
	}
	return ownerOf(holder.Value), property.Value, true
}

func (t *translator) format(pattern string, nodes ...ast.Node) (string, error) {
	parts := make([]any, len(nodes))
	for i, node := range nodes {
		part, err := t.node(node)
		if err != nil {
			return "", err
		}
		parts[i] = part
	}
	return fmt.Sprintf(pattern, parts...), nil
}

func (t *translator) callee(n *ast.CallNode) (string, error) {
	text, oneText := "", false
	if len(n.Arguments) == 1 {
		if s, ok := n.Arguments[0].(*ast.StringNode); ok {
			text, oneText = s.Value, true
		}
	}
	switch callee := n.Callee.(type) {
	case *ast.IdentifierNode:
		switch {
		case oneText && callee.Value == "roll":
			return t.roll(text)
		case oneText && callee.Value == "clock":
			return t.clock(text), nil
		case oneText && (callee.Value == "has" || callee.Value == "carries"):
			return t.test(actor, callee.Value, text)
		}
		return t.call(callee.Value, n.Arguments)
	case *ast.MemberNode:
		if owner, method, ok := member(callee); ok && oneText && (method == "has" || method == "carries") {
			return t.test(owner, method, text)
		}
	}
	return "", msg.Err("rulebook.formula-forbidden", "part", n.String())
}

func (t *translator) call(name string, arguments []ast.Node) (string, error) {
	if name == countFaces && (len(arguments) == 1 || len(arguments) == 2) {
		return t.count(arguments[0].String(), arguments[len(arguments)-1].String())
	}
	if functions(nil)[name] == nil {
		return "", msg.Err("rulebook.formula-forbidden", "part", name+"(…)")
	}
	if name == "dice" && t.stage != inEffect {
		return "", msg.Err("rulebook.formula-dice")
	}
	t.move.rollsEffects = t.move.rollsEffects || name == "dice"
	return t.format(name+"("+strings.TrimSuffix(strings.Repeat("%s, ", len(arguments)), ", ")+")", arguments...)
}

// input makes a variable of the sample's type.
func (t *translator) input(sample any, read input) string {
	name := inputName(len(t.inputs))
	t.env[name], t.inputs = sample, append(t.inputs, read)
	return name
}

func (t *translator) number(label msg.Text, read func(*scope) int) string {
	t.label = label
	return t.input(1.0, func(s *scope) any { return float64(read(s)) })
}
