package web

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/textfile"
	"arbiter/internal/words"
)

// text returns a field of the form or the query as typed, with plain line ends.
func (v *visit) text(name string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(v.r.Form.Get(name), "\r\n", "\n"), "\uFFFD")
}

// field is text without the spaces around it.
func (v *visit) field(name string) string { return strings.TrimSpace(v.text(name)) }

// checked reports whether a checkbox is ticked.
func (v *visit) checked(name string) bool { return v.r.Form.Get(name) != "" }

// list returns a field's items, which commas, semicolons or line breaks divide.
func (v *visit) list(name string) (items []string) {
	for item := range strings.FieldsFuncSeq(v.text(name), func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// values returns what the fields of one name hold, each without the spaces around it.
func (v *visit) values(name string) []string {
	values := slices.Clone(v.r.Form[name])
	for i, value := range values {
		values[i] = strings.TrimSpace(strings.ToValidUTF8(value, "\uFFFD"))
	}
	return values
}

// lines reads a field as a list, an entry a line, for names that may hold commas.
func (v *visit) lines(name string) (lines []string) {
	for line := range strings.Lines(v.text(name)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// uploadedText returns a text file's name and contents, or no name if none was chosen.
func (v *visit) uploadedText(field string) (name, text string, err error) {
	file, header, err := v.r.FormFile(field)
	if errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart) {
		return "", "", nil
	} else if err != nil {
		return "", "", err
	}
	defer func() { _ = file.Close() }() // nothing was written
	data, err := io.ReadAll(file)
	if err != nil {
		return "", "", err
	}
	v.notice = textfile.Notice(header.Filename, data)
	text, err = textfile.Text(header.Filename, data)
	return header.Filename, text, err
}

// number returns a field's whole number; an empty field is 0.
func (v *visit) number(name string) (int, error) {
	n, ok := words.Number(cmp.Or(v.field(name), "0"))
	if !ok {
		return 0, msg.Err("web.not-a-number", "text", v.field(name))
	}
	return n, nil
}

func (v *visit) position(name string, otherwise int64) int64 {
	if position, err := strconv.ParseInt(v.field(name), 10, 64); err == nil {
		return position
	}
	return otherwise
}

// language returns the one that a field names, or else the visitor's.
func (v *visit) language(name string) msg.Lang {
	if lang := msg.Lang(v.field(name)); lang.Valid() {
		return lang
	}
	return v.lang
}
