package scrape

import (
	"bytes"
	"cmp"
	"mime"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"arbiter/internal/idle"

	"golang.org/x/net/html/charset"
)

const UTF8 = "utf-8"

// Decode returns the page as UTF-8, and the charset in which its forms are to be sent.
// Valid UTF-8 is taken as it is, since a browser that saves a page keeps its old label.
func Decode(data []byte, from Source) (text []byte, name string) {
	if utf8.Valid(data) {
		_, header, _ := mime.ParseMediaType(from.ContentType)
		return joinSurrogates(bytes.TrimPrefix(data, []byte("\ufeff"))), strings.ToLower(cmp.Or(header["charset"], UTF8))
	}
	label := from.ContentType
	if from.Board.Charset != "" {
		label = "text/html; charset=" + from.Board.Charset
	}
	encoding, name, _ := charset.DetermineEncoding(data, label)
	text, _ = encoding.NewDecoder().Bytes(data) // a byte that cannot be read becomes U+FFFD
	return joinSurrogates(text), name
}

var surrogatePair = idle.Regexp(`&#(5[56]\d{3}|[xX][dD][89abAB][0-9a-fA-F]{2});&#(5[67]\d{3}|[xX][dD][c-fC-F][0-9a-fA-F]{2});`)

// joinSurrogates mends an emoji written as two references, which HTML would read as two errors.
func joinSurrogates(text []byte) []byte {
	if !surrogatePair().Match(text) {
		return text
	}
	return surrogatePair().ReplaceAllFunc(text, func(pair []byte) []byte {
		var halves [2]rune
		for i, written := range surrogatePair().FindSubmatch(pair)[1:] {
			number, _ := strconv.ParseInt(strings.Replace(strings.ToLower(string(written)), "x", "0x", 1), 0, 32)
			halves[i] = rune(number)
		}
		if joined := utf16.DecodeRune(halves[0], halves[1]); joined != utf8.RuneError {
			return utf8.AppendRune(nil, joined)
		}
		return pair
	})
}
