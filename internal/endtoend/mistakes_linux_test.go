package endtoend

import (
	"slices"
	"strconv"

	"arbiter/storage"
)

const campaign = "Курган"

// blunder has the GM do something that must then be taken back, or take back a part of the game.
func (s *simulation) blunder(e *episode) {
	open, standing := s.stored.of(e, storage.DraftOpen), s.stored.of(e, storage.DraftApproved, storage.DraftPosted)
	unposted, rulings := s.stored.of(e, storage.DraftApproved), rulingsOf(standing)
	switch roll := s.dice.IntN(12); {
	case roll < 4 && len(open) > 0 && len(open[0].Work.Amendments) > 0:
		s.attempt("unamend", "drafts", "edit", number(open[0].ID), "--unamend", "1")
	case roll < 3 && len(rulings) > 0:
		s.attempt("revoke", "episode", "amend", number(e.id), "Не в счёт.", "--revoke", "--ruling", rulings[s.dice.IntN(len(rulings))].Source)
	case roll < 5 && len(standing) > 0:
		s.decide("undo", standing[len(standing)-1])
	case roll < 9 && len(unposted) > 0:
		s.attempt("posted", "drafts", "posted", number(unposted[0].ID), strconv.Itoa(e.opening))
	case roll%5 == 2:
		s.attempt("topic remove", "episode", "topic", "remove", number(e.id), strconv.Itoa(e.others[s.dice.IntN(len(e.others))]))
	case roll%5 == 0:
		s.attempt("episode remove", "episode", "remove", number(e.id))
	case roll%5 == 1:
		s.attempt("campaign remove", "campaign", "remove", campaign)
	default:
		s.attempt("close", "episode", "close", number(e.id), "--drop-draft", "--carry", []string{"all", "none"}[s.dice.IntN(2)])
	}
}

// remedy is the command that takes back the episode's outstanding mistake, with its name in the tally.
func (s *simulation) remedy(e *episode) (name string, command []string) {
	binned := func(id int64) bool {
		return slices.ContainsFunc(s.stored.bin, func(b storage.Binned) bool { return b.Episode == id })
	}
	switch {
	case binned(0):
		return "campaign restore", []string{"campaign", "restore", campaign}
	case binned(e.id):
		return "episode restore", []string{"episode", "restore", number(e.id)}
	case !s.stored.episodes[e.id].Closed.IsZero():
		return "reopen", []string{"episode", "reopen", number(e.id), "--uncarry=" + strconv.FormatBool(s.dice.IntN(2) == 0)}
	}
	for _, topic := range s.stored.episodes[e.id].More {
		if !topic.Removed.IsZero() {
			return "topic restore", []string{"episode", "topic", "restore", number(e.id), topic.Key}
		}
	}
	for _, d := range s.stored.of(e, storage.DraftApproved, storage.DraftPosted) {
		if s.stored.mistaken[d.ID] {
			return "unposted", []string{"drafts", "unposted", number(d.ID)}
		}
	}
	return "", nil
}

// takeBack may be killed, but is never refused.
func (s *simulation) takeBack(name string, command []string) {
	if p := s.attempt(name, command...); p.code() > 0 {
		s.Fatalf("%v is refused:\n%s", command, p.said())
	}
}

// announceKeys has the GM post the line that a closing or a reopening calls for. Half the closing lines are forgotten.
func (s *simulation) announceKeys(e *episode) {
	now, watched := s.stored.episodes[e.id]
	turns := 2 * now.Play.Reopened
	if !now.Closed.IsZero() {
		turns++
	}
	if !watched || turns == e.announced {
		return
	}
	e.announced = turns
	if now.Closed.IsZero() || s.dice.IntN(2) == 0 {
		line := s.run("episode", "hash", number(e.id))
		s.weather.with(func() { s.forum.AddPost(e.current(), gm, line) })
	}
}

func number(id int64) string { return strconv.FormatInt(id, 10) }
