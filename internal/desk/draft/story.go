package draft

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// AnyStory lets Narrate change the narration whatever its version.
const AnyStory = -1

// Narrate changes the GM's own words, if they are still at storyVersion. What it replaces is kept.
func Narrate(storyVersion int, change func(*game.Narration)) Edit {
	return func(r *round) error {
		if storyVersion != AnyStory && storyVersion != r.draft.StoryVersion {
			return msg.Err("draft.story-changed")
		}
		was := r.draft.Story
		story := cloneStory(was)
		change(&story)
		r.dropStock(&story)
		if maps.Equal(Fields(story), Fields(was)) {
			return nil
		}
		if err := r.keepWords(story); err != nil {
			return err
		}
		for source := range story.After {
			entry := r.entry(source)
			if entry != nil && entry.Correction.For(source).Cancelled && was.After[source] == "" {
				entry.Explained = true
			}
		}
		for source, text := range story.Instead {
			if text != was.Instead[source] {
				r.vouch(source)
			}
		}
		r.draft.Story = story
		r.draft.StoryVersion++
		return nil
	}
}

// NarrateAfter sets the GM's words that follow one ruling.
func NarrateAfter(source, text string) Edit { return narrateRuling(AfterField, source, text) }

func narrateRuling(kind, source, text string) Edit {
	return func(r *round) error {
		if _, written := Fields(r.draft.Story)[kind+source]; !written && r.entry(game.DeclarationOf(source)) == nil {
			return noEntry(source)
		}
		return Narrate(AnyStory, func(story *game.Narration) { SetField(story, kind+source, text) })(r)
	}
}

// Typed is a field as the GM found it and as they left it.
type Typed struct{ Field, Was, Now string }

// Merge saves the fields that the GM has changed. It lists in clashes those that somebody else has
// changed too: there the other's words stay, and both are kept among the earlier ones.
func Merge(typed []Typed, clashes *[]string) Edit {
	return func(r *round) error {
		*clashes = nil
		same := func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }
		stored, taken := Fields(r.draft.Story), map[string]string{}
		for _, t := range typed {
			switch theirs := stored[t.Field]; {
			case t.Now == t.Was:
			case same(theirs, t.Was), same(theirs, t.Now), same(theirs, ""):
				taken[t.Field] = t.Now
			default:
				*clashes = append(*clashes, t.Field)
				if err := errors.Join(r.keepField(t.Field, t.Now), r.keepField(t.Field, theirs)); err != nil {
					return err
				}
			}
		}
		return Narrate(AnyStory, func(story *game.Narration) { setFields(story, taken) })(r)
	}
}

// SaveStory applies a change to the narration whatever else has happened to the draft,
// and reports whether that change is the only one since the GM saw it.
func (s *Service) SaveStory(ctx context.Context, seen Seen, narrate Edit) (saved storage.Draft, asSeen bool, err error) {
	saved, err = s.inDraft(ctx, Seen{ID: seen.ID, GM: seen.GM}, func(r *round) error {
		// Time alone can change the rulings, as when a deadline passes.
		if err := r.revise(); err != nil {
			return err
		}
		asSeen = r.draft.Version == seen.Version
		return narrate(r)
	})
	return saved, err == nil && (asSeen || saved.ID == 0), err
}

// keepWords stores each text of the draft that a new narration loses more than a slip of.
func (r *round) keepWords(next game.Narration) error {
	was, now := Fields(r.draft.Story), Fields(next)
	for _, field := range slices.Sorted(maps.Keys(was)) {
		if loses(was[field], now[field]) {
			if err := r.keepField(field, was[field]); err != nil {
				return err
			}
		}
	}
	return nil
}

// loses passes over typing, which adds letters or takes back a few.
func loses(was, now string) bool {
	const slip = 3
	old, next := []rune(strings.TrimSpace(was)), []rune(strings.TrimSpace(now))
	for len(old) > 0 && len(next) > 0 && old[0] == next[0] {
		old, next = old[1:], next[1:]
	}
	for len(old) > 0 && len(next) > 0 && old[len(old)-1] == next[len(next)-1] {
		old, next = old[:len(old)-1], next[:len(next)-1]
	}
	return len(old) > slip || len(old) > 0 && len(old) == utf8.RuneCountInString(strings.TrimSpace(was))
}

// keepField stores a text, unless one of those lately stored for the field holds it already.
func (r *round) keepField(field, text string) error {
	const lately = 20
	kept, err := r.tx.EarlierWords(r.episode.ID, lately)
	holds := func(w storage.EarlierWords) bool {
		return w.Field == field && strings.Contains(w.Text, strings.TrimSpace(text))
	}
	if err != nil || strings.TrimSpace(text) == "" || slices.ContainsFunc(kept, holds) {
		return err
	}
	return r.tx.AddEarlierWords(storage.EarlierWords{
		Episode: r.episode.ID, Round: r.episode.Play.Rounds + 1, Field: field, Text: text, Time: r.tx.Now,
	})
}

// EarlierWords lists all the narration of an episode that was replaced, the latest first.
func (s *Service) EarlierWords(ctx context.Context, episode int64) ([]storage.EarlierWords, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) ([]storage.EarlierWords, error) { return tx.EarlierWords(episode, -1) })
}

// TakeUpWords puts earlier words back in their field or, if their action has left the round, after the closing words.
func TakeUpWords(id int64) Edit {
	return func(r *round) error {
		all, err := r.tx.EarlierWords(r.episode.ID, -1)
		words := find(all, func(w storage.EarlierWords) bool { return w.ID == id })
		if words == nil {
			return cmp.Or(err, msg.Err("draft.no-words"))
		}
		return Narrate(AnyStory, func(story *game.Narration) {
			if kind, source := splitField(words.Field); kind != "" && r.entry(game.DeclarationOf(source)) == nil {
				story.Closing = paragraphs(story.Closing, words.Text)
			} else {
				SetField(story, words.Field, words.Text)
			}
		})(r)
	}
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}
