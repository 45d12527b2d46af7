package adjudicate

import (
	"arbiter/adjudicate/internal/reading/attempt"
	"arbiter/adjudicate/internal/reading/conduct"
	"arbiter/internal/game"
)

// Conduct reads a post for breaches of the rules of conduct that are switched
// on. A GM's post has none.
func (r *Rulebook) Conduct(state game.State, post game.Passage) []game.Finding {
	read := r.file.Conduct.Prose().Read(state.Cast, post.Author, post.Prose)
	return r.file.Conduct.Check(r.system.Book, state.Cast, post, read)
}

// Read is Conduct, and also suggests what a player's post with no tags attempts, best first.
func (r *Rulebook) Read(state game.State, post game.Passage) ([]game.Finding, []game.Suggestion) {
	read := r.file.Conduct.Prose().Read(state.Cast, post.Author, post.Prose)
	return r.file.Conduct.Check(r.system.Book, state.Cast, post, read), attempt.Suggest(r.system.Book, &state, post, read)
}

// KeepsTurns reports whether a post out of turn is a finding.
func (r *Rulebook) KeepsTurns() bool { return r.system.On(conduct.TurnsSetting) }

// Strikes is the number of upheld findings at which a player's removal is suggested; 0 is never.
func (r *Rulebook) Strikes() int { return r.system.Number(conduct.StrikesSetting) }
