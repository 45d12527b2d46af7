package draft

import (
	"regexp"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"arbiter/internal/post"
)

// DiffPiece is a run of words that an edit removed, added or left alone.
type DiffPiece struct {
	Text           string
	Removed, Added bool
}

func diffPosts(before, after post.Node) []DiffPiece {
	if before.PlainText() == after.PlainText() {
		// Words were struck out or made a quote.
		return diffWords(before.OwnText(), after.OwnText())
	}
	return diffWords(before.PlainText(), after.PlainText())
}

var token = regexp.MustCompile(`(?s)[\pL\pN]+|\s+|.`)

// diffWords compares whole words, by standing one rune in for each.
func diffWords(before, after string) []DiffPiece {
	const first = 0x10000 // past the surrogates, which no string can hold
	var tokens []string
	numbers := map[string]rune{}
	encode := func(text string) (runes []rune) {
		for _, word := range token.FindAllString(text, -1) {
			if _, known := numbers[word]; !known {
				numbers[word] = first + rune(len(tokens))
				tokens = append(tokens, word)
			}
			runes = append(runes, numbers[word])
		}
		return runes
	}
	differ := diffmatchpatch.New()
	var pieces []DiffPiece
	for _, d := range differ.DiffCleanupSemantic(differ.DiffMainRunes(encode(before), encode(after), false)) {
		var text strings.Builder
		for _, number := range d.Text {
			text.WriteString(tokens[number-first])
		}
		pieces = append(pieces, DiffPiece{
			Text: text.String(), Removed: d.Type == diffmatchpatch.DiffDelete, Added: d.Type == diffmatchpatch.DiffInsert,
		})
	}
	return pieces
}

// DiffText marks changes as git's word diff does, with a little of what stands around them.
func DiffText(pieces []DiffPiece) string {
	const context = 40
	var out strings.Builder
	for _, piece := range pieces {
		switch runes := []rune(piece.Text); {
		case piece.Removed:
			out.WriteString("[-" + piece.Text + "-]")
		case piece.Added:
			out.WriteString("{+" + piece.Text + "+}")
		case len(runes) > 2*context:
			out.WriteString(string(runes[:context]) + " … " + string(runes[len(runes)-context:]))
		default:
			out.WriteString(piece.Text)
		}
	}
	return strings.Join(strings.Fields(out.String()), " ")
}
