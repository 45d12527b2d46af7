package campaign

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"arbiter/adjudicate"
	"arbiter/internal/textfile"
	"arbiter/storage"
)

// RulesFile returns a campaign's rules as a file for another GM. It states every option, so that none of theirs shows through.
func RulesFile(rules storage.Rules, book *adjudicate.Rulebook) (name, text string, err error) {
	name = strings.TrimSuffix(rules.Name, ".toml") + ".toml"
	text = cmp.Or(rules.Text, fmt.Sprintf("extends = %q\n", rules.Name))
	var wanted, written map[string]any
	if _, err := textfile.TOML(name, []byte(text), &wanted); err != nil {
		return "", "", err
	}
	options := map[string]any{}
	for _, setting := range book.Describe().Settings {
		options[setting.ID] = optionValue(setting.Value)
	}
	section, err := toml.Marshal(map[string]any{"options": options})
	if err != nil {
		return "", "", err
	}
	wanted["options"] = options
	text = strings.TrimRight(optionsSection.ReplaceAllString(text, ""), "\r\n") + "\n\n" + string(section)
	if toml.Unmarshal([]byte(text), &written) == nil && reflect.DeepEqual(written, wanted) {
		return name, text, nil
	}
	// The file gives its options some other way than under a heading, and is written afresh, without its comments.
	data, err := toml.Marshal(wanted)
	return name, string(data), err
}

// optionsSection matches the heading of the options, and all down to the last of them.
var optionsSection = regexp.MustCompile(`(?m)^\[options\].*\n(?:(?:\s*#.*\n)*\s*[^\s\[#].*\n?)*`)

func optionValue(value string) any {
	if n, err := strconv.ParseInt(value, 10, 64); err == nil && strconv.FormatInt(n, 10) == value {
		return n
	}
	if slices.Contains([]string{"true", "false"}, value) {
		return value == "true"
	}
	return value
}

// UploadRules is HouseRules for a file from elsewhere: the options that it states replace the campaign's.
func UploadRules(filename, text string) Edit {
	return func(c *change) error {
		if err := HouseRules(filename, text)(c); err != nil {
			return err
		}
		var file map[string]any
		_, err := textfile.TOML(filename, []byte(text), &file)
		stated, _ := file["options"].(map[string]any)
		for id := range stated {
			delete(c.Rules.Options, id)
		}
		return err
	}
}
