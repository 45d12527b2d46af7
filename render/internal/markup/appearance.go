package markup

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/post"
)

var (
	colourNames = strings.Fields(`aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue
		blueviolet brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue
		darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange darkorchid
		darkred darksalmon darkseagreen darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink
		deepskyblue dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold
		goldenrod gray green greenyellow grey honeydew hotpink indianred indigo ivory khaki lavender lavenderblush
		lawngreen lemonchiffon lightblue lightcoral lightcyan lightgoldenrodyellow lightgray lightgreen lightgrey
		lightpink lightsalmon lightseagreen lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime
		limegreen linen magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen
		mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream mistyrose moccasin
		navajowhite navy oldlace olive olivedrab orange orangered orchid palegoldenrod palegreen paleturquoise
		palevioletred papayawhip peachpuff peru pink plum powderblue purple rebeccapurple red rosybrown royalblue
		saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue slategray slategrey snow
		springgreen steelblue tan teal thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen`)
	hexColour  = regexp.MustCompile(`^#(?:[0-9a-f]{3}){1,2}$`)
	sizes      = []int{70, 85, 100, 120, 150, 200}
	alignments = []string{"left", "center", "right", "justify"}
)

// shades are the digits of the 216 web-safe colours.
const shades = "0369cf"

// appearance returns the attribute for a node's colour, size or alignment, if it has a valid one.
func (o HTMLOptions) appearance(n post.Node) string {
	var class, style string
	value := strings.ToLower(n.Attr)
	percent, _ := strconv.Atoi(value) // no number reads as 0, no size
	switch {
	case n.Kind == post.Color && slices.Contains(colourNames, value):
		class, style = "color-"+value, "color:"+value
	case n.Kind == post.Color && hexColour.MatchString(value):
		class, style = "color-"+webSafe(value[1:]), "color:"+value
	case n.Kind == post.Size && percent > 0:
		percent = min(max(percent, sizes[0]), sizes[len(sizes)-1])
		nearest := slices.MinFunc(sizes, func(a, b int) int { return max(a-percent, percent-a) - max(b-percent, percent-b) })
		class, style = fmt.Sprintf("size-%d", nearest), fmt.Sprintf("font-size:%d%%", percent)
	case n.Kind == post.Align && slices.Contains(alignments, value):
		class, style = "align-"+value, "text-align:"+value
	default:
		return ""
	}
	if o.InlineStyles {
		return Attribute("style", style)
	}
	return Attribute("class", class)
}

func webSafe(hex string) string {
	safe := make([]byte, 3)
	for i := range safe {
		level := strings.IndexByte("0123456789abcdef", hex[i*len(hex)/3])
		safe[i] = shades[(level+1)/3]
	}
	return string(safe)
}

// Stylesheet is the CSS for the colours, sizes and alignment of posts shown as HTML.
// The classes stamp, spoiler and hidden-text are the page's own to style.
func Stylesheet() string {
	var css strings.Builder
	for _, name := range colourNames {
		fmt.Fprintf(&css, ".color-%s{color:%[1]s}\n", name)
	}
	for i := range len(shades) * len(shades) * len(shades) {
		fmt.Fprintf(&css, ".color-%s{color:#%[1]s}\n", []byte{shades[i/36], shades[i/6%6], shades[i%6]})
	}
	for _, size := range sizes {
		fmt.Fprintf(&css, ".size-%d{font-size:%[1]d%%}\n", size)
	}
	for _, side := range alignments {
		fmt.Fprintf(&css, ".align-%s{text-align:%[1]s}\n", side)
	}
	return css.String()
}
