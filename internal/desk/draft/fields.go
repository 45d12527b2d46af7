package draft

import (
	"maps"
	"strings"

	"arbiter/internal/game"
)

// The fields of a narration. The last two are followed by a ruling's source.
const (
	OpeningField = "opening"
	ClosingField = "closing"
	AfterField   = "after:"
	InsteadField = "instead:"
)

// bySource returns a narration's texts for rulings, by what their fields begin with.
func bySource(story *game.Narration) map[string]*map[string]string {
	return map[string]*map[string]string{AfterField: &story.After, InsteadField: &story.Instead}
}

// splitField parts the field of a ruling into AfterField or InsteadField, and the source. Any other field has no source.
func splitField(field string) (kind, source string) {
	for _, kind := range []string{AfterField, InsteadField} {
		if source, ok := strings.CutPrefix(field, kind); ok {
			return kind, source
		}
	}
	return "", ""
}

// Fields returns a narration's texts by their fields.
func Fields(story game.Narration) map[string]string {
	fields := map[string]string{OpeningField: story.Opening, ClosingField: story.Closing}
	for kind, texts := range bySource(&story) {
		for source, text := range *texts {
			fields[kind+source] = text
		}
	}
	return fields
}

// IsField reports whether a name is that of a narration's field.
func IsField(name string) bool {
	kind, _ := splitField(name)
	return kind != "" || name == OpeningField || name == ClosingField
}

// SetField puts a text in a narration.
func SetField(story *game.Narration, field, text string) {
	kind, source := splitField(field)
	switch texts := bySource(story)[kind]; {
	case field == OpeningField:
		story.Opening = text
	case texts == nil:
		story.Closing = text
	case strings.TrimSpace(text) == "":
		delete(*texts, source)
	case *texts == nil:
		*texts = map[string]string{source: text}
	default:
		(*texts)[source] = text
	}
}

func setFields(story *game.Narration, fields map[string]string) {
	for field, text := range fields {
		SetField(story, field, text)
	}
}

func cloneStory(story game.Narration) game.Narration {
	story.After, story.Instead = maps.Clone(story.After), maps.Clone(story.Instead)
	return story
}

// wordsByEntry sorts the fields written for rulings by the declaration that those answer.
func wordsByEntry(story game.Narration) map[string]map[string]string {
	entries := map[string]map[string]string{}
	for field, text := range Fields(story) {
		if kind, source := splitField(field); kind != "" {
			entry := game.DeclarationOf(source)
			if entries[entry] == nil {
				entries[entry] = map[string]string{}
			}
			entries[entry][field] = text
		}
	}
	return entries
}

// takeWords removes from a narration the fields written for a declaration's rulings, and returns them.
func takeWords(story *game.Narration, entry string) map[string]string {
	words := wordsByEntry(*story)[entry]
	for field := range words {
		SetField(story, field, "")
	}
	return words
}
