package draft

import (
	"maps"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Stray is what the GM wrote for a ruling that has since been cancelled, has gone or, under the GM's own sentence, has changed.
// No reply shows those words, and approval waits until the GM has placed them.
type Stray struct {
	Source         string
	Instead, After string
	// Ruling is nil if it has gone.
	Ruling *game.Ruling
}

// Text is all the words, in the order of a reply.
func (s Stray) Text() string { return paragraphs(s.Instead, s.After) }

// Outdated reports whether the ruling stands, but is not the one that the GM's sentence was written for.
func (s Stray) Outdated() bool { return s.Ruling != nil && !s.Ruling.Cancelled }

// Notice tells of the words in a line.
func (s Stray) Notice(source string) msg.Text {
	key := "drafts.stray"
	if s.Outdated() {
		key = "words.outdated-line"
	}
	return msg.T(key, "source", source, "text", msg.Excerpt(s.Text(), 80))
}

func (s Stray) refusal(draft int64) error {
	if s.Outdated() {
		return msg.Err("words.outdated-waits", "id", draft, "source", s.Source)
	}
	return msg.Err("draft.stray-words", "id", draft, "source", s.Source)
}

// StrayWords lists the sources that have stray words.
func StrayWords(d storage.Draft) []string {
	_, stray := placeWords(d.Work.Entries, d.Story, d.Reply.Verdict)
	sources := slices.AppendSeq(slices.Collect(maps.Keys(stray.After)), maps.Keys(stray.Instead))
	slices.Sort(sources)
	return slices.Compact(sources)
}

// StrayOf returns the stray words of one source.
func StrayOf(d storage.Draft, source string) Stray {
	_, stray := placeWords(d.Work.Entries, d.Story, d.Reply.Verdict)
	return Stray{Source: source, Instead: stray.Instead[source], After: stray.After[source], Ruling: rulingOf(d.Reply.Verdict, source)}
}

// storyFor returns the narration that the reply shows.
func (r *round) storyFor(verdict game.Verdict) game.Narration {
	r.noteRewordings(verdict)
	story, _ := placeWords(r.draft.Work.Entries, r.draft.Story, verdict)
	return story
}

// placeWords parts the words that the reply shows from the stray ones. Those that wait with a held action are neither.
func placeWords(entries []storage.Entry, story game.Narration, verdict game.Verdict) (shown, stray game.Narration) {
	shown = game.Narration{Opening: story.Opening, Closing: story.Closing}
	for declared, words := range wordsByEntry(story) {
		entry := find(entries, func(e storage.Entry) bool { return e.Source == declared })
		for field, text := range words {
			switch {
			case entry != nil && fits(field, *entry, verdict):
				SetField(&shown, field, text)
			case entry == nil || !entry.Held || entry.Gone:
				SetField(&stray, field, text)
			}
		}
	}
	return shown, stray
}

// fits reports whether a field's ruling is still one that its words are meant for.
func fits(field string, entry storage.Entry, verdict game.Verdict) bool {
	kind, source := splitField(field)
	switch ruling := rulingOf(verdict, source); {
	case ruling == nil:
		return false
	case kind == InsteadField:
		return !ruling.Cancelled && entry.Reworded[source] == gist(ruling)
	default:
		return !ruling.Cancelled || entry.Explained
	}
}

// Placing is the GM's answer about stray words.
type Placing string

// Placings.
const (
	// Stay keeps them with a ruling that is cancelled or has changed.
	Stay  Placing = "keep"
	ToEnd Placing = "end"
	// Discard leaves them among the earlier words.
	Discard Placing = "drop"
)

// PlaceWords settles the stray words of a source.
func PlaceWords(source string, placing Placing) Edit {
	return func(r *round) error {
		stray, entry := StrayOf(r.draft, source), r.entry(game.DeclarationOf(source))
		switch {
		case stray.Text() == "":
			return msg.Err("draft.no-stray-words", "source", source)
		case placing == Stay && stray.Outdated():
			r.vouch(source)
			return nil
		case placing == Stay && stray.Ruling != nil && entry != nil:
			entry.Explained = true
			// A cancelled ruling has no sentence to replace, so the GM's own follows it.
			return Narrate(AnyStory, func(story *game.Narration) {
				SetField(story, AfterField+source, paragraphs(stray.Instead, story.After[source]))
				SetField(story, InsteadField+source, "")
			})(r)
		case placing != ToEnd && placing != Discard:
			return msg.Err("draft.bad-placing", "placing", string(placing))
		}
		return Narrate(AnyStory, func(story *game.Narration) {
			if placing == ToEnd {
				story.Closing = paragraphs(stray.Text(), story.Closing)
			}
			SetField(story, InsteadField+source, "")
			if stray.After != "" {
				SetField(story, AfterField+source, "")
			}
		})(r)
	}
}
