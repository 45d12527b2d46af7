package forum

import (
	"bytes"
	"mime"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

const (
	utf8Name    = "utf-8"
	windowsName = "windows-1251"
	// headSize is how far into a page its charset is looked for.
	headSize = 16 << 10
)

var (
	metaCharset = regexp.MustCompile(`(?i)<meta[^>]+charset\s*=\s*["']?([\w-]+)`)
	utf8Mark    = []byte("\ufeff")
)

// decode returns the page as UTF-8, and the name of the charset that it came in.
// Valid UTF-8 is trusted over any label: labels are wrong more often than bytes are.
func decode(data []byte, from Source) (text []byte, name string) {
	data = bytes.TrimPrefix(data, utf8Mark)
	multibyte, broken := 0, 0
	if utf8.Valid(data) {
		if bytes.ContainsFunc(data, func(r rune) bool { return r >= utf8.RuneSelf }) {
			return joinSurrogates(data), utf8Name
		}
	} else {
		multibyte, broken = countRunes(data)
	}
	// A title cut in mid-letter does not make the rest another charset.
	if multibyte > 4*broken {
		return joinSurrogates(bytes.ToValidUTF8(data, []byte("\ufffd"))), utf8Name
	}
	labels := []string{from.Board.Charset, "", "", utf8Name}
	if _, parameters, err := mime.ParseMediaType(from.ContentType); err == nil {
		labels[1] = parameters["charset"]
	}
	if found := metaCharset.FindSubmatch(data[:min(len(data), headSize)]); found != nil {
		labels[2] = string(found[1])
	}
	// Servers add "iso-8859-1" of their own accord, over the page's true label.
	if _, name := charset.Lookup(labels[1]); name == "windows-1252" {
		labels[1], labels[2] = labels[2], labels[1]
	}
	for _, label := range append(labels, windowsName) {
		encoding, name := charset.Lookup(label)
		if encoding == nil || name == utf8Name && broken > 0 {
			continue
		}
		if text, err := encoding.NewDecoder().Bytes(data); err == nil {
			return joinSurrogates(text), name
		}
	}
	return data, utf8Name
}

func countRunes(data []byte) (multibyte, broken int) {
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			multibyte++
		} else if r == utf8.RuneError {
			broken++
		}
		data = data[size:]
	}
	return multibyte, broken
}

var surrogatePair = regexp.MustCompile(`&#(5[56]\d{3}|[xX][dD][89abAB][0-9a-fA-F]{2});&#(5[67]\d{3}|[xX][dD][c-fC-F][0-9a-fA-F]{2});`)

// joinSurrogates mends an emoji written as two references, which HTML would read as two errors.
func joinSurrogates(text []byte) []byte {
	if !surrogatePair.Match(text) {
		return text
	}
	return surrogatePair.ReplaceAllFunc(text, func(pair []byte) []byte {
		var halves [2]rune
		for i, written := range surrogatePair.FindSubmatch(pair)[1:] {
			number, _ := strconv.ParseInt(strings.Replace(strings.ToLower(string(written)), "x", "0x", 1), 0, 32)
			halves[i] = rune(number)
		}
		if joined := utf16.DecodeRune(halves[0], halves[1]); joined != utf8.RuneError {
			return utf8.AppendRune(nil, joined)
		}
		return pair
	})
}
