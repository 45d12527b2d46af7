package textfile

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"arbiter/internal/msg"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Text decodes UTF-8, UTF-16 or windows-1251, and returns composed (NFC) text
// with \n line ends and no byte order mark. The filename is for errors.
func Text(filename string, data []byte) (string, error) {
	if len(data) > MaxSize {
		return "", tooLarge(filename)
	}
	if isDocument(data) {
		return "", msg.Err("file.not-text", "file", filename)
	}
	text, err := decode(filename, data)
	if err != nil {
		return "", err
	}
	if strings.ContainsRune(text, 0) {
		return "", msg.Err("file.not-text", "file", filename)
	}
	text = strings.TrimSuffix(strings.TrimLeft(text, "\uFEFF"), "\x1a")
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return norm.NFC.String(text), nil
}

// isDocument recognises what word processors save in place of plain text.
func isDocument(data []byte) bool {
	for _, signature := range []string{"PK\x03\x04", `{\rtf`, "\xd0\xcf\x11\xe0", "%PDF-"} {
		if bytes.HasPrefix(data, []byte(signature)) {
			return true
		}
	}
	return false
}

func decode(filename string, data []byte) (string, error) {
	if wide := wideEncoding(data); wide != nil {
		return wide.NewDecoder().String(string(data))
	}
	if utf8.Valid(data) {
		return string(data), nil
	}
	if hasUTF8(data) {
		return "", at(filename, firstInvalidLine(data), msg.Err("file.mixed-encodings"))
	}
	text, err := charmap.Windows1251.NewDecoder().String(string(data))
	if err != nil || !readsAsRussian(text) {
		return "", at(filename, firstInvalidLine(data), msg.Err("file.unknown-encoding"))
	}
	return text, nil
}

// wideEncoding recognises UTF-16 by its mark, or by where the high bytes of
// Latin (0) and Cyrillic (4) letters fall.
func wideEncoding(data []byte) encoding.Encoding {
	var high [2]int
	sample := data[:min(len(data), 1024)]
	for i, b := range sample {
		if b == 0 || b == 4 {
			high[i%2]++
		}
	}
	most := len(sample) / 3
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), high[1] > most && high[0] < most:
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), high[0] > most && high[1] < most:
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	}
	return nil
}

var russianWord = regexp.MustCompile(`[А-яЁё]{3}`)

// hasUTF8 reports whether some of the data is plainly UTF-8, which reading it
// all as windows-1251 would garble.
func hasUTF8(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\uFEFF")) || russianWord.Match(data)
}

func firstInvalidLine(data []byte) int {
	number := 1
	for line := range bytes.Lines(data) {
		if !utf8.Valid(line) {
			break
		}
		number++
	}
	return number
}

// garbled matches what other one-byte encodings turn into under windows-1251:
// a capital inside a word, a Serbian or Macedonian letter, two alphabets in a word.
var garbled = regexp.MustCompile(`[а-я][А-Я]|[ЂЃЉЊЌЋЏђѓљњќћџЅѕЈј¤]|[A-Za-z][А-я]|[А-я][A-Za-z]`)

func readsAsRussian(text string) bool {
	var sound, odd int
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsLetter(r) }) {
		switch {
		case len(word) == utf8.RuneCountInString(word): // ASCII proves nothing
		case garbled.MatchString(word):
			odd++
		case word != strings.ToUpper(word): // KOI8-R's small letters read as capitals
			sound++
		}
	}
	return odd <= sound/2
}
