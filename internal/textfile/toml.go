package textfile

import (
	"errors"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"arbiter/internal/msg"
)

// mostErrors keeps the report on a wholly wrong file readable.
const mostErrors = 20

// TOML decodes a file's bytes into the struct at target, and refuses keys
// that it has no field for. Errors name the file, the line and the remedy.
func TOML(filename string, data []byte, target any) (*Document, error) {
	text, err := Text(filename, data)
	if err != nil {
		return nil, err
	}
	doc := &Document{filename: filename, text: text}
	var tree map[string]any
	if err := toml.Unmarshal([]byte(text), &tree); err != nil {
		doc.text, tree = repair(text), nil
		if err := toml.Unmarshal([]byte(doc.text), &tree); err != nil {
			return nil, doc.explain(err)
		}
	}
	shape := shapeCheck{doc: doc}
	shape.value(tree, reflect.TypeOf(target), nil)
	if err := doc.Err(); err != nil {
		return nil, err
	}
	if err := toml.NewDecoder(strings.NewReader(doc.text)).DisallowUnknownFields().Decode(target); err != nil {
		return nil, doc.explain(err)
	}
	return doc, nil
}

// causes turns the parser's English complaints into catalogue keys. The first match wins.
var causes = []struct{ complaint, key string }{
	{"escape", "file.backslash"},
	{"already", "file.repeated"},
	{"should be a table", "file.repeated"},
	{"cannot have new lines", "file.open-quote"},
	{"terminated", "file.open-quote"},
	{"after array value", "file.list"},
	{"array is incomplete", "file.list"},
	{"inline table", "file.braces"},
	{"table name", "file.heading"},
	{"after key", "file.no-equals"},
	{"start of key", "file.no-equals"},
	{"expected newline", "file.trailing"},
	{"leading zero", "file.leading-zero"},
	{"too large", "file.huge-number"},
	{"control characters", "file.control"},
	{"start of value", "file.bare-value"},
	{"expected value", "file.bare-value"},
	{"expected keyword", "file.bare-value"},
	{"must be quoted", "file.bare-value"},
	{"digit", "file.bare-value"},
}

func (d *Document) explain(err error) error {
	syntax, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return at(d.filename, 0, err)
	}
	line, _ := syntax.Position()
	complaint := strings.TrimPrefix(syntax.Error(), "toml: ")
	cause := msg.Err("file.syntax", "cause", complaint)
	for _, c := range causes {
		if strings.Contains(complaint, c.complaint) {
			cause = msg.Err(c.key)
			break
		}
	}
	return at(d.filename, line, cause) // the line itself is not quoted: it may hold a password
}
