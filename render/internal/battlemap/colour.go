package battlemap

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The map paints its own paper, so that it reads the same on a light page and a dark one.
const (
	paper    = "#f4efe2"
	white    = "#ffffff"
	ink      = "#26221c"
	faint    = "#5c5648"
	gridLine = "#b9b098"
	danger   = "#b3261e"
)

// rgb reads #rrggbb or #rgb. A rulebook may hold anything else, which is grey.
func rgb(colour string) color.RGBA {
	digits := strings.TrimPrefix(colour, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	n, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		n = 0x999088
	}
	return color.RGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), 0xff}
}

// mixed returns a colour with a share of another in it, always as #rrggbb.
func mixed(colour, other string, share float64) string {
	a, b := rgb(colour), rgb(other)
	mix := func(a, b uint8) uint8 { return uint8(float64(a)*(1-share) + float64(b)*share + 0.5) }
	return fmt.Sprintf("#%02x%02x%02x", mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B))
}

// paletted keeps the paints exactly, and of the shades at their edges only common ones that differ to the eye.
func paletted(picture *image.RGBA, paints map[color.RGBA]bool) *image.Paletted {
	const mostColours, leastApart = 256, 36
	counts := map[color.RGBA]int{}
	eachRun(picture, func(c color.RGBA, from, to int) { counts[c] += to - from })
	packed := func(c color.RGBA) int { return int(c.R)<<16 | int(c.G)<<8 | int(c.B) }
	commonest := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return cmp.Or(counts[b]-counts[a], packed(a)-packed(b)) })

	var palette color.Palette
	for _, c := range commonest {
		if paints[c] && len(palette) < mostColours {
			palette = append(palette, c)
		}
	}
	isNear := func(a, b color.RGBA) bool {
		r, g, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
		return r*r+g*g+blue*blue < leastApart*leastApart
	}
	for _, c := range commonest {
		if len(palette) < mostColours && !isNear(c, palette.Convert(c).(color.RGBA)) {
			palette = append(palette, c)
		}
	}
	nearest := make(map[color.RGBA]uint8, len(commonest))
	for _, c := range commonest {
		nearest[c] = uint8(palette.Index(c))
	}
	out := image.NewPaletted(picture.Rect, palette)
	eachRun(picture, func(c color.RGBA, from, to int) {
		for index := nearest[c]; from < to; from++ {
			out.Pix[from] = index
		}
	})
	return out
}

// eachRun visits the stretches of one colour, counting pixels from the top left.
func eachRun(picture *image.RGBA, visit func(c color.RGBA, from, to int)) {
	at := func(i int) color.RGBA {
		return color.RGBA{picture.Pix[4*i], picture.Pix[4*i+1], picture.Pix[4*i+2], 0xff}
	}
	for from, end := 0, len(picture.Pix)/4; from < end; {
		c, to := at(from), from+1
		for to < end && at(to) == c {
			to++
		}
		visit(c, from, to)
		from = to
	}
}
