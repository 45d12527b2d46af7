package queue

import (
	"errors"
	"slices"

	"arbiter/internal/game"
	"arbiter/storage"
)

// Outline is what the queue tells of an open draft.
type Outline struct {
	storage.DraftHead `json:"-"`
	Round             int `json:"round"`
	// Authors names who has written in the round.
	Authors  []string `json:"authors"`
	Problems int      `json:"problems"`
	// Questions counts the notices and the choices that are the GM's to make.
	Questions int `json:"questions"`
	// Untagged counts the posts that nothing rules on, and Findings those that await the GM.
	Untagged int  `json:"untagged"`
	Findings int  `json:"findings"`
	Battle   bool `json:"battle"`
	// Unanswered are those who will still owe a roll or a choice after it.
	Unanswered Unanswered `json:"unanswered"`
}

// outline reads an episode's open draft. With none it returns nil.
func (s *Service) outline(tx *storage.Tx, e storage.Episode) (*Outline, error) {
	open, err := tx.OpenDraft(e.ID)
	if errors.Is(err, storage.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	verdict, work := open.Reply.Verdict, open.Work
	o := &Outline{
		Round: open.Reply.Round, Problems: len(verdict.Problems),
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
	choices := slices.DeleteFunc(game.Net(verdict.Effects()), func(e game.Effect) bool { return e.Kind != game.ChoiceEffect })
	for _, e := range choices {
		if e.Delta > 0 && e.Choice.ForGM {
			o.Questions++
		}
	}
	if o.Unanswered, err = unanswered(tx, e.ID, choices); err != nil {
		return nil, err
	}
	o.Findings, err = s.Moderation.CountIn(tx, e)
	return o, err
}
