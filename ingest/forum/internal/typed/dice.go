package typed

import (
	"fmt"
	"strconv"
	"strings"

	"arbiter/ingest/forum/internal/digits"
	"arbiter/internal/idle"
	"arbiter/internal/post"
)

var diceTag = idle.Regexp(`(?i)\[dice=((?:\d{1,12}-)+)(\d{1,9})(?::(\d{1,5})(?::([+-]?\d{0,6}))?(?::([^\[\]]*))?)?\]`)

// usualMultipliers are what the known scripts multiply each face by.
var usualMultipliers = []int{1936, 1193}

// WithDice turns the [dice=…] tags outside quotes and code into Dice nodes.
func WithDice(n post.Node, multiplier int) post.Node {
	if n.Kind == post.Quote || n.Kind == post.Code {
		return n
	}
	var children []post.Node
	for _, child := range n.Children {
		if child.Kind != post.Text {
			children = append(children, WithDice(child, multiplier))
			continue
		}
		rest := child.Text
		for _, tag := range diceTag().FindAllStringSubmatch(child.Text, -1) {
			var before string
			if before, rest, _ = strings.Cut(rest, tag[0]); before != "" {
				children = append(children, post.Node{Text: before})
			}
			children = append(children, diceNode(tag, multiplier))
		}
		if rest != "" {
			children = append(children, post.Node{Text: rest})
		}
	}
	n.Children = children
	return n
}

// diceNode keeps a tag that does not decode as it was typed, with no faces.
func diceNode(tag []string, multiplier int) post.Node {
	coded := strings.Split(strings.TrimSuffix(tag[1], "-"), "-")
	// The classic tail runs the count and the sides together: 36 is 3d6.
	tail, counted := strings.CutPrefix(tag[2], strconv.Itoa(len(coded)))
	sides := digits.Value(tail)
	if tag[3] != "" {
		sides, counted = digits.Value(tag[3]), counted && tail == ""
	}
	multipliers := usualMultipliers
	if multiplier > 0 {
		multipliers = []int{multiplier}
	}
	for _, m := range multipliers {
		faces, sum := decodeFaces(coded, m, sides)
		if faces == nil || !counted {
			continue
		}
		formula, bonus := fmt.Sprintf("%dd%d", len(faces), sides), digits.Value(tag[4])
		if bonus != 0 {
			formula += fmt.Sprintf("%+d", bonus)
		}
		words := strings.TrimSpace(fmt.Sprintf("🎲 %s: %s = %d %s", formula, strings.Join(faces, ", "), sum+bonus, tag[5]))
		return post.Node{Kind: post.Dice, Attr: strings.Join(faces, ","), Children: []post.Node{{Text: words}}}
	}
	return post.Node{Kind: post.Dice, Children: []post.Node{{Text: tag[0]}}}
}

func decodeFaces(coded []string, multiplier, sides int) (faces []string, sum int) {
	for _, written := range coded {
		value := digits.Value(written)
		face := value / multiplier
		if value%multiplier != 0 || face < 1 || face > sides {
			return nil, 0
		}
		faces, sum = append(faces, strconv.Itoa(face)), sum+face
	}
	return faces, sum
}
