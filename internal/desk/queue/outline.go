package queue

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/storage"
)

// Outline is what the queue tells of an open draft.
type Outline struct {
	storage.DraftHead
	Round int
	// Authors names who has written in the round.
	Authors []string
	// Questions counts the notices and the choices that are the GM's to make.
	Problems, Questions int
	// Untagged counts the posts that nothing rules on.
	Untagged int
	Battle   bool

	owing []string
	// choices are its effects that open and close choices.
	choices []game.Effect
}

// outline reads a draft only once for each of its versions: most of the queue's time would go on that.
func (s *Service) outline(tx *storage.Tx, head storage.DraftHead) (*Outline, error) {
	if known, ok := s.outlines.Load(head.Episode); ok && known.(*Outline).DraftHead == head {
		return known.(*Outline), nil
	}
	open, err := tx.Draft(head.ID)
	if err != nil {
		return nil, err
	}
	verdict, work := open.Reply.Verdict, open.Work
	o := &Outline{
		DraftHead: head, Round: open.Reply.Round, Problems: len(verdict.Problems),
		Questions: len(work.Notices), Battle: verdict.Battle != nil,
	}
	for _, p := range work.Posts {
		if !slices.Contains(o.Authors, p.Author.Name) {
			o.Authors = append(o.Authors, p.Author.Name)
		}
		if !p.Current.Deleted && !slices.ContainsFunc(work.Entries, func(e storage.Entry) bool { return e.Post == p.ID }) {
			o.Untagged++
		}
	}
	for _, e := range game.Net(verdict.Effects()) {
		if e.Kind != game.ChoiceEffect {
			continue
		}
		o.choices = append(o.choices, e)
		if e.Delta > 0 && e.Choice.ForGM {
			o.Questions++
		}
	}
	if o.Battle {
		o.owing = verdict.Battle.Awaited
	} else if o.owing, err = silent(tx, head.Episode, work.Posts); err != nil {
		return nil, err
	}
	s.outlines.Store(head.Episode, o)
	return o, nil
}

// silent names the players who wrote in the round before, and have none of these posts.
// After a round of a battle it names every commander: they owe orders, whether or not they gave any then.
func silent(tx *storage.Tx, episode int64, posts []storage.RoundPost) (names []string, err error) {
	if names, err = tx.Commanders(episode); err != nil || len(names) > 0 {
		return names, err
	}
	before, err := tx.AnsweredPosts(episode)
	for _, p := range before {
		wrote := slices.ContainsFunc(posts, func(now storage.RoundPost) bool { return now.AuthorID == p.AuthorID })
		if !wrote && !p.Author.GM && p.AuthorID != "" && !slices.Contains(names, p.Author.Name) {
			names = append(names, p.Author.Name)
		}
	}
	return names, err
}
