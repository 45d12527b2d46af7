package draft

import (
	"context"
	"maps"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// AnyStory lets Narrate change the narration whatever its version.
const AnyStory = -1

// Narrate changes the GM's own words, if they are still at storyVersion.
func Narrate(storyVersion int, change func(*game.Narration)) Edit {
	return func(r *round) error {
		if storyVersion != AnyStory && storyVersion != r.draft.StoryVersion {
			return msg.Err("draft.story-changed")
		}
		was := r.draft.Story
		story := game.Narration{Opening: was.Opening, After: map[string]string{}, Closing: was.Closing}
		maps.Copy(story.After, was.After)
		change(&story)
		maps.DeleteFunc(story.After, func(_, text string) bool { return strings.TrimSpace(text) == "" })
		if story.Opening != was.Opening || story.Closing != was.Closing || !maps.Equal(story.After, was.After) {
			r.draft.Story = story
			r.draft.StoryVersion++
		}
		return nil
	}
}

// NarrateAfter sets the GM's words that follow one entry's ruling.
func NarrateAfter(source, text string) Edit {
	return func(r *round) error {
		if _, written := r.draft.Story.After[source]; !written && r.entry(source) == nil {
			return noEntry(source)
		}
		return Narrate(AnyStory, func(story *game.Narration) { story.After[source] = text })(r)
	}
}

func setAfter(story *game.Narration, source, text string) {
	if text == "" {
		delete(story.After, source)
		return
	}
	if story.After == nil {
		story.After = map[string]string{}
	}
	story.After[source] = text
}

// storyFor places the GM's words. Those after a held action wait with it, those
// after a private one stay with that, and those whose ruling has vanished move
// to the end, so that none are lost.
func (r *round) storyFor(verdict game.Verdict) game.Narration {
	story := r.draft.Story
	story.After = maps.Clone(story.After)
	var closing []string
	for _, source := range slices.Sorted(maps.Keys(story.After)) {
		if rulingOf(verdict, source) != nil {
			continue
		}
		if entry := r.entry(source); entry == nil || (!entry.Held || entry.Gone) && !entry.Private {
			closing = append(closing, story.After[source])
		}
		delete(story.After, source)
	}
	story.Closing = paragraphs(append(closing, story.Closing)...)
	return story
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}

// SaveStory applies a change to the narration whatever else has happened to the draft,
// and reports whether that change is the only one since the GM saw it.
func (s *Service) SaveStory(ctx context.Context, seen Seen, narrate Edit) (saved storage.Draft, asSeen bool, err error) {
	saved, err = s.inDraft(ctx, Seen{ID: seen.ID, GM: seen.GM}, func(r *round) error {
		// Time alone can change the rulings, as when a deadline passes.
		if err := r.save(); err != nil {
			return err
		}
		asSeen = r.draft.Version == seen.Version
		return narrate(r)
	})
	return saved, err == nil && (asSeen || saved.ID == 0), err
}
