package web

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/textfile"
)

// tick is a checkbox, a radio button or an option of a select.
type tick struct {
	game.Named
	On bool
}

func ticks(all []game.Named, on ...string) []tick {
	list := make([]tick, len(all))
	for i, named := range all {
		list[i] = tick{named, slices.Contains(on, named.ID)}
	}
	return list
}

// values returns what the fields of one name hold, each without the spaces around it.
func (v *visit) values(name string) []string {
	values := slices.Clone(v.r.Form[name])
	for i, value := range values {
		values[i] = strings.TrimSpace(strings.ToValidUTF8(value, "\uFFFD"))
	}
	return values
}

// lines is list for names that may hold commas.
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
	text, err = textfile.Text(header.Filename, data)
	return header.Filename, text, err
}
