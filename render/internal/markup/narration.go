package markup

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/idle"
)

var (
	codeFence = regexp.MustCompile("^`{3,}[^`]*$")
	// pairedTag matches the forums' tags that run on until they are closed, and
	// the start of an address where one is really a Markdown link's text.
	pairedTag = idle.Regexp(
		`(?i)\\?\[(/?)(b|i|u|s|url|img|color|size|font|align|center|quote|code|list|table|spoiler|details|hide)(?:[= ][^\[\]\n]*)?\](?:\(https?:)?`)
)

// Narration fits the GM's Markdown into a reply. What was not meant as markup is escaped,
// so that any forum shows it as typed, and nothing left open may swallow the rulings or the mark.
func Narration(markdown string) string {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(markdown, "\r\n", "\n")), "\n")
	fence := ""
	for i, line := range lines {
		bare := strings.TrimSpace(line)
		switch {
		case fence != "":
			if strings.HasPrefix(bare, fence) && strings.Trim(bare, "`") == "" {
				fence, lines[i] = "", bare
			}
		case codeFence.MatchString(bare):
			fence, lines[i] = bare[:len(bare)-len(strings.TrimLeft(bare, "`"))], bare
		default:
			lines[i] = asTyped(line)
		}
	}
	if fence != "" {
		lines = append(lines, fence)
	}
	return escapeUnpaired(strings.Join(lines, "\n"))
}

// escapeUnpaired leaves the GM's own BBCode working, unless it lacks its other half.
func escapeUnpaired(markdown string) string {
	var unpaired []int
	open := map[string][]int{}
	for _, at := range pairedTag().FindAllStringSubmatchIndex(markdown, -1) {
		name, closes := strings.ToLower(markdown[at[4]:at[5]]), at[3] > at[2]
		isLink := !closes && markdown[at[1]-1] != ']'
		switch {
		case markdown[at[0]] == '\\' || isLink:
		case !closes:
			open[name] = append(open[name], at[0])
		case len(open[name]) > 0:
			open[name] = open[name][:len(open[name])-1]
		default:
			unpaired = append(unpaired, at[0])
		}
	}
	for _, starts := range open {
		unpaired = append(unpaired, starts...)
	}
	slices.Sort(unpaired)
	var out strings.Builder
	end := 0
	for _, start := range unpaired {
		out.WriteString(markdown[end:start] + `\`)
		end = start
	}
	return out.String() + markdown[end:]
}
