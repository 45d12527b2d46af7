package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Pause is the punctuation before a word.
type Pause uint8

// The pauses, weakest first.
const (
	NoPause Pause = iota
	Dash          // or a colon
	Comma         // or a bracket
	Stop          // or the end of a line
)

// Token is a word or a number of a text.
type Token struct {
	// Text is folded, and has no possessive 's.
	Text string
	// Start and End are its bytes in the text as written.
	Start, End int
	Pause      Pause
	// Quoted is set between quotation marks.
	Capital, Possessive, Quoted bool
	// Marks are the reader's to set: the lists that it has found the word in.
	Marks Marks
}

// Marks is a set of up to 64 word lists. A Lexicon knows them by name.
type Marks uint64

// Tokens cuts a text into runs of digits, and runs of letters with the apostrophes inside them.
func Tokens(text string) []Token {
	tokens := make([]Token, 0, len(text)/8+1)
	var next Token
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == 'ʼ' || !inWord(r) {
			next.punctuate(text, i, size, foldRune(r))
			i += size
			continue
		}
		next.Start, next.End, next.Capital = i, i+wordLength(text[i:], unicode.IsDigit(r)), unicode.IsUpper(r)
		next.Text, next.Possessive = strings.CutSuffix(Fold(text[i:next.End]), "'s")
		if i = next.End; next.Text != "" {
			tokens, next = append(tokens, next), Token{Quoted: next.Quoted}
		}
	}
	return tokens
}

func wordLength(text string, digits bool) (end int) {
	for i, r := range text {
		switch {
		case digits && unicode.IsDigit(r), !digits && r != 'ʼ' && isLetter(r):
			end = i + utf8.RuneLen(r)
		case digits, i > end+len("’"):
			return end
		case unicode.Is(unicode.Mn, r):
			end = i + utf8.RuneLen(r)
		case foldRune(r) != '\'' && !unicode.Is(unicode.Cf, r):
			return end
		}
	}
	return end
}

func (t *Token) punctuate(text string, at, size int, folded rune) {
	switch {
	case folded == '"':
		t.Quoted = !t.Quoted
	case text[at] == '\n', strings.ContainsRune(".!?;…", folded):
		t.Pause = Stop
	case strings.ContainsRune(",()", folded):
		t.Pause = max(t.Pause, Comma)
	case strings.ContainsRune(":→=>", folded):
		t.Pause = max(t.Pause, Dash)
	case folded == '-' && (strings.HasSuffix(text[:at], " ") || strings.HasPrefix(text[at+size:], " ")):
		t.Pause = max(t.Pause, Dash)
	}
}

// IsNumber reports whether the token is digits.
func (t Token) IsNumber() bool { return startsWithDigit(t.Text) }

// Written returns the part of a text that some of its tokens cover.
func Written(text string, tokens []Token) string {
	if len(tokens) == 0 {
		return ""
	}
	return text[tokens[0].Start:tokens[len(tokens)-1].End]
}
