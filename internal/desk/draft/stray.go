package draft

import (
	"maps"
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// StrayWords lists the sources after which the GM wrote words, and whose rulings have since been cancelled or have gone.
// No reply shows those words, and approval waits until the GM has placed them.
func StrayWords(d storage.Draft) []string {
	_, stray := placeWords(d.Work.Entries, d.Story, d.Reply.Verdict)
	return stray
}

// storyFor returns the narration that the reply shows.
func (r *round) storyFor(verdict game.Verdict) game.Narration {
	story, _ := placeWords(r.draft.Work.Entries, r.draft.Story, verdict)
	return story
}

// placeWords leaves out the stray words, and those that wait with a held action.
func placeWords(entries []storage.Entry, story game.Narration, verdict game.Verdict) (shown game.Narration, stray []string) {
	shown = game.Narration{Opening: story.Opening, Closing: story.Closing}
	if len(story.After) == 0 {
		return shown, nil
	}
	unplaced, answers := maps.Clone(story.After), sortOut(entries, verdict)
	for _, entry := range entries {
		switch ruling := answers.to(entry).Ruling; {
		case ruling != nil && (!ruling.Cancelled || entry.Explained):
			setAfter(&shown, entry.Source, unplaced[entry.Source])
		case !entry.Held || entry.Gone:
			continue
		}
		delete(unplaced, entry.Source)
	}
	return shown, slices.Sorted(maps.Keys(unplaced))
}

// Placing is the GM's answer about stray words.
type Placing string

// Placings.
const (
	// Stay keeps them under an action that is cancelled.
	Stay  Placing = "keep"
	ToEnd Placing = "end"
	// Discard leaves them among the earlier words.
	Discard Placing = "drop"
)

// PlaceWords settles the stray words after a source.
func PlaceWords(source string, placing Placing) Edit {
	return func(r *round) error {
		if !slices.Contains(StrayWords(r.draft), source) {
			return msg.Err("draft.no-stray-words", "source", source)
		}
		switch {
		case placing == Stay && rulingOf(r.draft.Reply.Verdict, source) != nil:
			r.entry(source).Explained = true
			return nil
		case placing != ToEnd && placing != Discard:
			return msg.Err("draft.bad-placing", "placing", string(placing))
		}
		return Narrate(AnyStory, func(story *game.Narration) {
			if placing == ToEnd {
				story.Closing = paragraphs(story.After[source], story.Closing)
			}
			setAfter(story, source, "")
		})(r)
	}
}
