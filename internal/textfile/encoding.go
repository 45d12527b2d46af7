package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"arbiter/internal/msg"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Text decodes UTF-8, UTF-16 with its byte order mark, or else windows-1251. It
// returns composed (NFC) text with \n line ends. The filename is for errors.
func Text(filename string, data []byte) (string, error) {
	text, err := decode(filename, data)
	if err != nil {
		return "", err
	}
	text = strings.TrimSuffix(strings.TrimLeft(text, "\uFEFF"), "\x1a")
	return norm.NFC.String(lineEnds.Replace(text)), nil
}

func decode(filename string, data []byte) (string, error) {
	if len(data) > MaxSize {
		return "", tooLarge(filename)
	}
	unmarked := unicode.UTF8
	if !utf8.Valid(data) {
		unmarked = charmap.Windows1251
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data) // a byte that cannot be read becomes U+FFFD
	if isDocument(data) || bytes.ContainsRune(text, 0) {
		return "", msg.Err("file.not-text", "file", filename)
	}
	return string(text), nil
}

// Notice is the line that tells of a file which Text takes as windows-1251. For any other it is empty.
func Notice(filename string, data []byte) msg.Text {
	text, err := decode(filename, data)
	// Only in windows-1251 does each byte become a letter, and the text grow.
	if err == nil && len(text) > len(data) && utf8.RuneCountInString(text) == len(data) {
		return msg.T("file.windows-1251", "file", filename)
	}
	return msg.Text{}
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
