package battlemap

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/fogleman/gg"
	typeface "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

const (
	// mostBytes keeps under 128 KB, however a forum counts a kilobyte.
	mostBytes = 127_000
	// mostPixels bounds the memory and the time that a picture takes.
	mostPixels = 3_000_000
)

// PNG draws what Map does, in a file that a forum takes as an attachment.
func PNG(b *game.Battle, lang msg.Lang) ([]byte, error) {
	d := newDrawing(b, lang)
	// Sectors of whole pixels repeat exactly, and so pack well.
	pixels := math.Floor(d.sector * min(1.5, math.Sqrt(mostPixels/(d.width*d.height))))
	for {
		file, err := d.png(pixels / d.sector)
		if err != nil || len(file) <= mostBytes {
			return file, err
		}
		// A file grows a little faster than the picture's side.
		pixels = math.Floor(pixels * min(0.9, math.Pow(mostBytes/float64(len(file)), 0.75)))
	}
}

func (d *drawing) png(scale float64) ([]byte, error) {
	picture := image.NewRGBA(image.Rect(0, 0, int(d.width*scale), int(d.height*scale)))
	c := &pngCanvas{pen: gg.NewContextForRGBA(picture), scale: scale, faces: map[font]typeface.Face{}, paints: map[color.RGBA]bool{}}
	d.draw(c)
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	err := encoder.Encode(&file, paletted(picture, c.paints))
	return file.Bytes(), errors.Join(c.err, err)
}

// pngCanvas opens its fonts for one picture, so an idle daemon holds none.
type pngCanvas struct {
	pen   *gg.Context
	scale float64
	faces map[font]typeface.Face
	// paints are the colours asked for, as against those that smoothing makes.
	paints map[color.RGBA]bool
	err    error
}

func (c *pngCanvas) dip(colour string) {
	c.paints[rgb(colour)] = true
	c.pen.SetColor(rgb(colour))
}

func (c *pngCanvas) shape(p path, s style) {
	for _, step := range p.placed(point{}, c.scale) {
		switch step.op {
		case 'M':
			c.pen.MoveTo(step.to.x, step.to.y)
		case 'L':
			c.pen.LineTo(step.to.x, step.to.y)
		case 'Q':
			c.pen.QuadraticTo(step.via.x, step.via.y, step.to.x, step.to.y)
		case 'Z':
			c.pen.ClosePath()
		}
	}
	if s.fill != "" {
		c.dip(s.fill)
		c.pen.FillPreserve()
	}
	if s.stroke != "" {
		c.dip(s.stroke)
		c.pen.SetLineWidth(s.width * c.scale)
		c.pen.SetDash()
		if s.dash != nil {
			c.pen.SetDash(s.dash[0]*c.scale, s.dash[1]*c.scale)
		}
		c.pen.StrokePreserve()
	}
	c.pen.ClearPath()
}

func (c *pngCanvas) text(at point, words string, f font) {
	face, err := c.face(font{size: f.size, bold: f.bold})
	if err != nil {
		c.err = err
		return
	}
	c.pen.SetFontFace(face)
	c.dip(f.colour)
	width, _ := c.pen.MeasureString(words)
	c.pen.DrawString(words, math.Round(at.x*c.scale-f.anchor*width), math.Round(f.baseline(at)*c.scale))
}

func (c *pngCanvas) face(f font) (typeface.Face, error) {
	if face, ok := c.faces[f]; ok {
		return face, nil
	}
	file := goregular.TTF
	if f.bold {
		file = gobold.TTF
	}
	parsed, err := opentype.Parse(file)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: f.size * c.scale, DPI: 72, Hinting: typeface.HintingFull})
	if err == nil {
		c.faces[f] = face
	}
	return face, err
}

func (*pngCanvas) titled(_ string, draw func()) { draw() }
