package post

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/idle"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// withStyles adds a node for each piece of formatting in the element's attributes.
func withStyles(layers []Node, n *html.Node) []Node {
	// A list or a table may hold only its own parts.
	if len(layers) > 0 && (layers[0].Kind == List || layers[0].Kind == Table || layers[0].Kind == Row) {
		if strings.Contains(firstAttr(n, "style"), "line-through") {
			return slices.Insert(layers, 0, Node{Kind: Strike})
		}
		return layers
	}
	add := func(property, value string) {
		style, ok := styleNode(property, strings.ToLower(strings.TrimSpace(value)))
		isNew := !slices.ContainsFunc(layers, func(l Node) bool { return l.Kind == style.Kind })
		isBlock := lineTags[n.DataAtom] || len(layers) > 0 && layers[0].Kind.IsBlock()
		if ok && isNew && (style.Kind != Align || isBlock) {
			layers = append(layers, style)
		}
	}
	for _, attr := range n.Attr {
		switch {
		case attr.Key == "style":
			for declaration := range strings.SplitSeq(attr.Val, ";") {
				property, value, _ := strings.Cut(declaration, ":")
				add(strings.ToLower(strings.TrimSpace(property)), strings.TrimSuffix(value, "!important"))
			}
		case attr.Key == "align":
			add("text-align", attr.Val)
		case attr.Key == "color" && n.DataAtom == atom.Font:
			add("color", attr.Val)
		case attr.Key == "size" && n.DataAtom == atom.Font:
			add("font-size", attr.Val)
		}
	}
	return layers
}

func styleNode(property, value string) (node Node, ok bool) {
	switch property {
	case "color":
		color := cssColor(value)
		return Node{Kind: Color, Attr: color}, color != ""
	case "font-size":
		percent := cssPercent(value)
		return Node{Kind: Size, Attr: strconv.Itoa(percent)}, percent != 100
	case "text-align":
		return Node{Kind: Align, Attr: value}, value == "left" || value == "center" || value == "right" || value == "justify"
	case "font-weight":
		return Node{Kind: Bold}, strings.HasPrefix(value, "bold") || len(value) == 3 && value >= "600" && value <= "900"
	case "font-style":
		return Node{Kind: Italic}, value == "italic" || value == "oblique"
	case "text-decoration", "text-decoration-line":
		if strings.Contains(value, "line-through") {
			return Node{Kind: Strike}, true
		}
		return Node{Kind: Underline}, strings.Contains(value, "underline")
	}
	return Node{}, false
}

var (
	plainColor = idle.Regexp(`^(#[0-9a-f]{3}|#[0-9a-f]{6}|[a-z]{3,20})$`)
	bareHex    = regexp.MustCompile(`^[0-9a-f]{6}$`)
	rgbColor   = regexp.MustCompile(`^rgba?\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})`)
)

func cssColor(value string) string {
	if bareHex.MatchString(value) {
		return "#" + value
	}
	if plainColor().MatchString(value) && value != "inherit" && value != "initial" {
		return value
	}
	parts := rgbColor.FindStringSubmatch(value)
	if parts == nil {
		return ""
	}
	color := "#"
	for _, part := range parts[1:] {
		level, _ := strconv.Atoi(part)
		color += fmt.Sprintf("%02x", min(level, 255))
	}
	return color
}

// namedSizes holds CSS's words and the steps of <font size>.
var namedSizes = map[string]int{
	"xx-small": 60, "x-small": 75, "small": 89, "smaller": 83, "large": 120, "larger": 120, "x-large": 150, "xx-large": 200,
	"1": 63, "2": 82, "4": 113, "5": 150, "6": 200, "7": 300, "-2": 63, "-1": 82, "+1": 113, "+2": 150, "+3": 200, "+4": 300,
}

// unitPercent takes a forum's normal text to be 13px, or 10pt.
var unitPercent = map[string]float64{"%": 1, "em": 100, "rem": 100, "px": 100.0 / 13, "pt": 10}

func cssPercent(value string) int {
	if percent, ok := namedSizes[value]; ok {
		return percent
	}
	unit := strings.TrimLeft(value, "0123456789.")
	amount, err := strconv.ParseFloat(strings.TrimSuffix(value, unit), 64)
	if err != nil || unitPercent[unit] == 0 {
		return 100
	}
	return int(min(max(math.Round(amount*unitPercent[unit]), 50), 300))
}
