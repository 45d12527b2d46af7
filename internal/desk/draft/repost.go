package draft

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// mostRecent is how many of an author's earlier tags a new one is compared with.
const mostRecent = 10

// offerReposts looks for a tag that its author has written anew in a later post.
// One that follows a removed tag takes its slot at once, so that deleting a post
// never shows other dice; the deletion has made the draft stale in any case.
// One that has dice already keeps them, and the GM is asked if that would be a second try.
func (r *round) offerReposts() error {
	// What may be a quote or a signature is nobody's second try.
	if err := r.doubtRepeats(); err != nil {
		return err
	}
	type tries struct{ gone, standing []storage.Entry }
	type series struct {
		account string
		kind    game.TagKind
	}
	earlier := map[series]*tries{}
	actors := sync.OnceValue(func() *words.Index[string] { return roster.Names(game.Cast{Actors: r.state().Actors}) })
	for _, again := range slices.Clone(r.draft.Work.Entries) {
		accounts := again.Author.Accounts
		if again.ByGM || isWithheld(again) || again.Kind == game.OrdersTag || accounts == nil {
			continue
		}
		own := series{accounts[len(accounts)-1], again.Kind}
		if earlier[own] == nil {
			earlier[own] = &tries{}
		}
		before := earlier[own]
		if again.Gone {
			before.gone = append(before.gone, again)
			continue
		}
		i := slices.IndexFunc(before.gone, func(first storage.Entry) bool { return r.mayReplace(first, again) })
		switch {
		case !r.fresh[again.Source]:
			r.askAboutReroll(before.gone, again)
		case i >= 0:
			first := before.gone[i].Source
			if err := r.replace(first, again.Source); err != nil {
				return err
			}
			r.notify(storage.Notice{Kind: storage.Reposted, Post: again.Post, Source: first})
			before.gone, again.Source = slices.Delete(before.gone, i, i+1), first
		default:
			r.offerRepost(before.standing[max(0, len(before.standing)-mostRecent):], again, actors)
		}
		before.standing = append(before.standing, again)
	}
	clear(r.fresh)
	clear(r.removed)
	return nil
}

// mayReplace keeps the narration of a private action from becoming public.
func (r *round) mayReplace(first, again storage.Entry) bool {
	return first.Position < again.Position && (!first.Private || again.Private || wordsByEntry(r.draft.Story)[first.Source] == nil)
}

func repostNotice(first, again storage.Entry) storage.Notice {
	return storage.Notice{Kind: storage.Repost, Post: again.Post, Source: first.Source, Other: again.Source}
}

// askAboutReroll asks, once, whether again should have the known dice of an entry that has just gone.
func (r *round) askAboutReroll(gone []storage.Entry, again storage.Entry) {
	for _, first := range gone {
		if notice := repostNotice(first, again); r.removed[first.Source] && r.rerolls(notice) && r.mayReplace(first, again) {
			r.notify(notice)
			delete(r.removed, first.Source)
			return
		}
	}
}

// rerolls reports whether a notice is about a removed action whose dice are known, and a later one whose dice are not.
func (r *round) rerolls(n storage.Notice) bool {
	if n.Kind != storage.Repost {
		return false
	}
	first, again := r.entry(n.Source), r.entry(n.Other)
	return first != nil && first.Gone && r.hasKeptDice(n.Source) && again != nil && !again.Gone && !r.hasKeptDice(n.Other)
}

// offerRepost asks about the latest of the standing entries that again seems to repeat.
func (r *round) offerRepost(standing []storage.Entry, again storage.Entry, actors func() *words.Index[string]) {
	for _, first := range slices.Backward(standing) {
		alike := first.Rewriting || mostlySame(first.Text, again.Text) && !aimApart(actors(), first.Text, again.Text)
		if alike && r.mayReplace(first, again) && words.Key(first.Actor) == words.Key(again.Actor) {
			r.notify(repostNotice(first, again))
			return
		}
	}
}

// clauseName matches the "target:" of "attack; target: guard", which any two actions may share.
var clauseName = regexp.MustCompile(`[;\n][^;\n:]*:`)

// mostlySame reports whether most of the words of each text are in the other, give or take a slip.
func mostlySame(a, b string) bool {
	first, second := words.Split(clauseName.ReplaceAllString(a, " ")), words.Split(clauseName.ReplaceAllString(b, " "))
	shared := 0
	for _, word := range first {
		if slices.ContainsFunc(second, func(other string) bool { return other == word || words.Slips(word, other) == 1 }) {
			shared++
		}
	}
	return 2*shared > max(len(first), len(second))
}

// aimApart reports whether each of two texts names somebody whom the other does not.
func aimApart(actors *words.Index[string], a, b string) bool {
	first, second := namedIn(actors, a), namedIn(actors, b)
	lacks := func(names, others []string) bool {
		return slices.ContainsFunc(others, func(name string) bool { return !slices.Contains(names, name) })
	}
	return lacks(first, second) && lacks(second, first)
}

func namedIn(actors *words.Index[string], text string) (names []string) {
	for tokens := words.Tokens(text); len(tokens) > 0; {
		found, length := actors.At(tokens)
		names, tokens = append(names, found...), tokens[max(length, 1):]
	}
	return names
}

// Replace rules the tag of entry again in the slot of entry first, on its dice,
// and sets first's own tag aside.
func Replace(first, again string) Edit {
	return func(r *round) error {
		for _, source := range []string{first, again} {
			if entry := r.entry(source); entry == nil {
				return noEntry(source)
			} else if entry.ByGM || first == again {
				return msg.Err("draft.cannot-replace")
			}
		}
		return r.replace(first, again)
	}
}

// replace swaps the two tags' slots, so that each post's later edits still find their own.
func (r *round) replace(first, again string) error {
	old, replacement := *r.entry(first), *r.entry(again)
	for _, postID := range slices.Compact([]string{old.Post, replacement.Post}) {
		err := r.changeSlots(postID, func(slot *storage.Slot) {
			switch slot.Source {
			case first:
				slot.Source, slot.Answered = again, true
			case again:
				slot.Source = first
			}
		})
		if err != nil {
			return err
		}
	}
	r.remove(first)
	r.remove(again)
	replacement.Source, replacement.Correction = first, old.Correction
	replacement.Correction.Reading = nil
	r.add(replacement)
	story := &r.draft.Story
	for field, text := range takeWords(story, again) {
		kind, source := splitField(field)
		field = kind + first + strings.TrimPrefix(source, again)
		SetField(story, field, paragraphs(Fields(*story)[field], text))
		r.draft.StoryVersion++
	}
	return nil
}
