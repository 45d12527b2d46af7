package placing

import (
	"slices"
	"strings"

	"arbiter/ingest"
	"arbiter/internal/post"
	"arbiter/internal/words"
)

// headingWords is how long a line may be for one word in it to be taken for a title, as in "Episode: Ferry".
const headingWords = 4

// title is that of one of an episode's story topics.
type title struct {
	story *story
	words []words.Token
	forms *words.Index[string]
}

// mention is a title in a line, from one word up to another.
type mention struct {
	story      *story
	start, end int
}

// titledIn lists the episodes whose story topics a post names, outside its tags. A title within a longer one does not count.
func (t *Topic) titledIn(body post.Node) (named []*story) {
	var titles []title
	text := body.OwnText()
	for _, s := range t.stories {
		for _, topic := range s.topics {
			titles = append(titles, title{s, words.Tokens(topic.Title), words.IndexOf([]string{topic.Title})})
		}
		if t.serves(s.ID) {
			for _, tag := range ingest.Tags(body, s.campaign.Settings.TagNames) {
				text = strings.Replace(text, tag.Text, "\n", min(1, len(tag.Text)))
			}
		}
	}
	for line := range strings.Lines(text) {
		tokens := words.Tokens(line)
		var found []mention
		for _, title := range titles {
			found = append(found, title.mentionsIn(line, tokens)...)
		}
		for _, m := range found {
			if !slices.ContainsFunc(found, m.isWithin) && !slices.Contains(named, m.story) {
				named = append(named, m.story)
			}
		}
	}
	return named
}

func (m mention) isWithin(longer mention) bool {
	return longer.start <= m.start && m.end <= longer.end && longer.end-longer.start > m.end-m.start
}

// mentionsIn finds the title as it is spelt, or inflected if it is written as a name:
// «для Белого паруса» is about an episode, and «за белым парусом» about a sail.
func (t title) mentionsIn(line string, tokens []words.Token) (found []mention) {
	length := len(t.words)
	if length == 0 || length == 1 && len(tokens) > headingWords {
		return nil
	}
	for start := 0; start+length <= len(tokens); start++ {
		written := tokens[start : start+length]
		isExact := slices.EqualFunc(written, t.words, func(a, b words.Token) bool { return a.Text == b.Text })
		isName := written[0].Capital || written[0].Quoted
		if isExact || isName && t.forms.FindWhole(words.Written(line, written)) != nil {
			found = append(found, mention{t.story, start, start + length})
		}
	}
	return found
}
