package adjudicate

import (
	"arbiter/internal/textfile"
)

// Merged returns a rulebook file as untyped TOML, laid over all that it extends. It is for editors.
func Merged(data []byte) (map[string]any, error) {
	var own file
	doc, err := textfile.TOML("", data, &own)
	if err != nil {
		return nil, err
	}
	var top rawTOML
	if _, err := textfile.TOML("", data, &top); err != nil {
		return nil, err
	}
	whole, err := underlay(own, doc)
	if err != nil {
		return nil, err
	}
	return merge(whole, top), nil
}
