package markup

import (
	"slices"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/stamp"
)

// Parts marks a reply's Markdown up for a forum, as the posts to send in order.
// A reply over the forum's limit is cut between rulings, and only a ruling or a
// story too long for one post is cut inside. Each part ends with its mark.
func Parts(markdown string, d Dialect) ([]string, error) {
	whole := strings.TrimSpace(BBCode(markdown, d))
	if d.MaxLength <= 0 || d.length(whole) <= d.MaxLength {
		return []string{whole}, nil
	}
	var mark stamp.Mark
	if marks := stamp.Marks(markdown); len(marks) > 0 {
		mark = marks[len(marks)-1]
		markdown = strings.ReplaceAll(markdown, mark.String(), "")
	}
	footer := func(part, of int) string {
		if mark.ID == "" {
			return ""
		}
		return "\n\n" + BBCode(stamp.Mark{ID: mark.ID, Part: part, Of: of}.String(), d)
	}
	s := splitter{Dialect: d, room: d.MaxLength - d.length(footer(999, 999))}
	pieces, ok := s.cut(cutBlocks(markdown, "#"), 0)
	if !ok {
		return nil, msg.Err("reply.limit-too-low", "limit", d.MaxLength)
	}
	parts := s.pack(pieces)
	for i := range parts {
		parts[i] += footer(i+1, len(parts))
	}
	return parts, nil
}

// cutBlocks cuts Markdown at the blank lines before prefix, unless they are
// inside a code block or a pair of the GM's own tags.
func cutBlocks(markdown, prefix string) []string {
	var blocks []string
	var block strings.Builder
	fenced, depth := false, 0
	for paragraph := range strings.SplitAfterSeq(markdown, "\n\n") {
		if !fenced && depth <= 0 && block.Len() > 0 && strings.HasPrefix(paragraph, prefix) {
			blocks, depth = append(blocks, block.String()), 0
			block.Reset()
		}
		block.WriteString(paragraph)
		for line := range strings.Lines(paragraph) {
			fenced = fenced != codeFence.MatchString(strings.TrimSpace(line))
		}
		for _, t := range pairedTag().FindAllString(paragraph, -1) {
			if strings.HasPrefix(t, "[/") {
				depth--
			} else if t[0] == '[' && strings.HasSuffix(t, "]") {
				depth++
			}
		}
	}
	return append(blocks, block.String())
}

type splitter struct {
	Dialect
	room int
}

// finerCuts are tried in turn on a piece that fits no post.
var finerCuts = []func(splitter, string) []string{
	func(_ splitter, markdown string) []string { return cutBlocks(markdown, "") },
	splitter.refold,
	func(s splitter, markdown string) []string { return s.halve(markdown, "\n") },
	func(s splitter, markdown string) []string { return s.halve(markdown, ". ") },
	func(s splitter, markdown string) []string { return s.halve(markdown, " ") },
	func(s splitter, markdown string) []string { return s.halve(markdown, "") },
}

// cut marks pieces up, cutting further those that do not fit.
func (s splitter) cut(pieces []string, level int) (marked []string, ok bool) {
	for _, piece := range pieces {
		if text := s.markUp(piece); s.length(text) <= s.room {
			marked = append(marked, msg.NonEmpty(text)...)
			continue
		}
		if level == len(finerCuts) {
			return nil, false
		}
		finer, ok := s.cut(finerCuts[level](s, piece), level+1)
		if !ok {
			return nil, false
		}
		marked = append(marked, finer...)
	}
	return marked, true
}

func (s splitter) markUp(piece string) string {
	return strings.TrimSpace(BBCode(escapeUnpaired(piece), s.Dialect))
}

// refold cuts a spoiler that fits no post into several, between its paragraphs.
func (s splitter) refold(markdown string) []string {
	paragraphs := strings.Split(strings.TrimSpace(markdown), "\n\n")
	last := len(paragraphs) - 1
	isSpoiler := spoilerOpens.MatchString(paragraphs[0]) && spoilerCloses.MatchString(paragraphs[last])
	if !isSpoiler || last < 3 || s.length(s.markUp(markdown)) <= s.room {
		return []string{markdown}
	}
	fold := func(inside []string) []string {
		return s.refold(strings.Join(slices.Concat(paragraphs[:1], inside, paragraphs[last:]), "\n\n"))
	}
	middle := (last + 1) / 2
	return slices.Concat(fold(paragraphs[1:middle]), fold(paragraphs[middle:last]))
}

// halve cuts after the separator nearest the middle until the pieces fit or have
// none left. It never parts a stamp from itself or from its dice.
func (s splitter) halve(markdown, separator string) []string {
	if s.length(s.markUp(markdown)) <= s.room {
		return []string{markdown}
	}
	markdown = strings.TrimSpace(markdown)
	whole := stamp.WithFaces.FindAllStringIndex(markdown, -1)
	best, at, middle := 0, 0, len(markdown)/2
	for piece := range strings.SplitAfterSeq(markdown, separator) {
		at += len(piece)
		for len(whole) > 0 && whole[0][1] <= at {
			whole = whole[1:]
		}
		free := (len(whole) == 0 || whole[0][0] >= at) && !strings.HasSuffix(piece, `\`)
		if free && at < len(markdown) && (best == 0 || at-middle < middle-best) {
			best = at
		}
	}
	if best == 0 {
		return []string{markdown}
	}
	return slices.Concat(s.halve(markdown[:best], separator), s.halve(markdown[best:], separator))
}

// pack fills each post with as many pieces as it holds.
func (s splitter) pack(pieces []string) []string {
	const gap = "\n\n"
	var parts []string
	used := 0
	for _, piece := range pieces {
		if grown := used + s.length(gap+piece); len(parts) > 0 && grown <= s.room {
			parts[len(parts)-1] += gap + piece
			used = grown
		} else {
			parts, used = append(parts, piece), s.length(piece)
		}
	}
	return parts
}
