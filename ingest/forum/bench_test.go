package forum

import (
	"bytes"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

// BenchmarkParse reads each engine's captured page, beside goquery only building its tree.
func BenchmarkParse(b *testing.B) {
	const name = "topic-a-p1.html"
	for _, engine := range capturedEngines {
		data, from := sharedFile(b, engine, name), openCapture(b, engine).source(name)
		for _, reader := range []struct {
			name string
			read func() error
		}{
			{"arbiter", func() error { _, err := Parse(data, from); return err }},
			{"goquery", func() error { _, err := goquery.NewDocumentFromReader(bytes.NewReader(data)); return err }},
		} {
			b.Run(engine+"/"+reader.name, func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				b.ReportAllocs()
				for b.Loop() {
					if err := reader.read(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
