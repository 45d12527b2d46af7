package battlemap

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render/internal/markup"
)

// Map draws a battle as SVG that needs no script, style sheet or id. It shows
// all that it is given: for players, give it what SeenBy returns.
func Map(b *game.Battle, lang msg.Lang) string {
	d := newDrawing(b, lang)
	var c svgCanvas
	fmt.Fprintf(&c, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.0[1]f %.0[2]f" width="%.0[1]f" height="%.0[2]f" `+
		`role="img" aria-label="%[3]s" font-family="Arial, Helvetica, sans-serif" stroke-linecap="round" stroke-linejoin="round">`+
		"\n<title>%[3]s</title>\n", d.width, d.height, markup.XMLText(msg.T("battle.map").In(lang)))
	d.draw(&c)
	return c.String() + "</svg>\n"
}

type svgCanvas struct{ strings.Builder }

func figure(n float64) string { return strconv.FormatFloat(math.Round(n*10)/10, 'f', -1, 64) }

func (c *svgCanvas) shape(p path, s style) {
	if len(p) == 0 {
		return
	}
	c.WriteString(`<path d="`)
	for _, step := range p {
		c.WriteByte(step.op)
		if step.op == 'Q' {
			c.WriteString(figure(step.via.x) + " " + figure(step.via.y) + " ")
		}
		if step.op != 'Z' {
			c.WriteString(figure(step.to.x) + " " + figure(step.to.y))
		}
	}
	fmt.Fprintf(c, `" fill="%s"`, cmp.Or(s.fill, "none"))
	if s.stroke != "" {
		fmt.Fprintf(c, ` stroke="%s" stroke-width="%s"`, s.stroke, figure(s.width))
	}
	if s.dash != nil {
		fmt.Fprintf(c, ` stroke-dasharray="%s %s"`, figure(s.dash[0]), figure(s.dash[1]))
	}
	c.WriteString("/>\n")
}

func (c *svgCanvas) text(at point, words string, f font) {
	fmt.Fprintf(c, `<text x="%s" y="%s" font-size="%s" fill="%s"`, figure(at.x), figure(f.baseline(at)), figure(f.size), f.colour)
	if f.bold {
		c.WriteString(` font-weight="bold"`)
	}
	switch f.anchor {
	case centred:
		c.WriteString(` text-anchor="middle"`)
	case rightmost:
		c.WriteString(` text-anchor="end"`)
	}
	c.WriteString(">" + markup.XMLText(words) + "</text>\n")
}

func (c *svgCanvas) titled(title string, draw func()) {
	c.WriteString("<g><title>" + markup.XMLText(title) + "</title>\n")
	draw()
	c.WriteString("</g>\n")
}
