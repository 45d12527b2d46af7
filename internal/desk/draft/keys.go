package draft

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Commitment returns the hashes for the GM to publish before the episode's next round.
func Commitment(e storage.Episode) game.Commitment {
	next := e.Play.Spent + 1
	return game.Commitment{Round: next, Hash: roundKey(e, next).Hash(), PrivateHash: PrivateKey(e).Hash()}
}

func roundKey(e storage.Episode, round int) dice.Key {
	if inherited := e.Play.Inherited.Keys; round <= len(inherited) {
		return inherited[round-1]
	}
	return dice.RoundKey(e.Seed, round)
}

// PrivateKey returns the key of an episode's private rolls, which is secret until it closes.
func PrivateKey(e storage.Episode) dice.Key {
	seed := e.Seed
	if e.Play.Reopened > 0 {
		seed = fmt.Appendf(slices.Clip(seed), " reopened %d", e.Play.Reopened)
	}
	return cmp.Or(e.Play.Inherited.Private, dice.PrivateKey(seed))
}

// KeptRolls returns the public dice that an open draft must keep if it loses its key.
func KeptRolls(d storage.Draft) []dice.Roll {
	return keep(d.Work.Kept, d.Reply.Verdict.Rolls())
}

// SpentKeys returns the keys that anyone may see, from the first on. One that an import lost is empty.
func SpentKeys(e storage.Episode) []dice.Key {
	keys := make([]dice.Key, e.Play.Spent)
	for i := range keys {
		keys[i] = roundKey(e, i+1)
	}
	return keys
}

// LastKeys returns what a closed episode has yet to show in its topic: the key
// of its private rolls, and every key that no posted reply revealed.
func (s *Service) LastKeys(ctx context.Context, episode int64) (game.Reveal, error) {
	return storage.Get(ctx, s.store, func(tx *storage.Tx) (reveal game.Reveal, err error) {
		e, err := tx.Episode(episode)
		if err != nil {
			return reveal, err
		}
		if e.Closed.IsZero() {
			return reveal, msg.Err("draft.still-open", "episode", episode)
		}
		reveal = game.Reveal{Private: PrivateKey(e), Keys: map[int]dice.Key{}}
		for i, key := range SpentKeys(e) {
			if key != "" {
				reveal.Keys[i+1] = key
			}
		}
		posted, err := tx.Drafts(episode, storage.DraftPosted)
		if err != nil {
			return reveal, err
		}
		for _, head := range posted {
			d, err := tx.Draft(head.ID)
			if err != nil {
				return reveal, err
			}
			if proof := d.Reply.Proof; proof != nil {
				delete(reveal.Keys, proof.Round)
			}
		}
		return reveal, nil
	})
}

// keyRound numbers the key that the open draft rolls on.
func (r *round) keyRound() int { return r.episode.Play.Spent + 1 }

func (r *round) table() *dice.Table {
	kept := slices.Concat(r.draft.Work.Kept, r.episode.Play.Inherited.Orphans)
	return &dice.Table{Round: r.keyRound(), Key: roundKey(r.episode, r.keyRound()), PrivateKey: PrivateKey(r.episode), Kept: kept}
}

// proof returns the dice proof of the open draft, without the key that is still secret.
func (r *round) proof(verdict game.Verdict) *game.Proof {
	if r.campaign.Settings.NoProof {
		return nil
	}
	proof := &game.Proof{Round: r.keyRound(), NextHash: roundKey(r.episode, r.keyRound()+1).Hash()}
	for _, roll := range verdict.Rolls() {
		if roll.Round != 0 && roll.Round < proof.Round && roundKey(r.episode, roll.Round) != "" {
			if proof.Earlier == nil {
				proof.Earlier = map[int]dice.Key{}
			}
			proof.Earlier[roll.Round] = roundKey(r.episode, roll.Round)
		}
	}
	return proof
}

// hasKeptDice reports whether an action's dice fell on a key that is spent, so that players may know them.
func (r *round) hasKeptDice(source string) bool {
	return slices.ContainsFunc(r.draft.Work.Kept, func(roll dice.Roll) bool { return game.DeclarationOf(rolledFor(roll)) == source })
}

// rolledFor returns the source in a roll's label.
func rolledFor(roll dice.Roll) string {
	source, _, _ := strings.Cut(roll.Label, "/")
	return source
}

// keep makes rolls stand as they fell once their key is spent.
func keep(kept, rolls []dice.Roll) []dice.Roll {
	onNoRoundsKey := func(roll dice.Roll) bool { return roll.Round == 0 } // private, or not Arbiter's
	return keepAll(kept, slices.DeleteFunc(slices.Clone(rolls), onNoRoundsKey))
}

// stream is the address of a roll: the same one always gives the same faces.
type stream struct {
	label        string
	sides, round int
}

func streamOf(roll dice.Roll) stream { return stream{roll.Label, roll.Sides, roll.Round} }

// keepAll adds rolls to those kept, and keeps the longer of two from one stream.
func keepAll(kept, rolls []dice.Roll) []dice.Roll {
	var all []dice.Roll
	at := map[stream]int{}
	for _, roll := range slices.Concat(kept, rolls) {
		s := streamOf(roll)
		if i, known := at[s]; !known {
			at[s], all = len(all), append(all, roll)
		} else if len(roll.Faces) > len(all[i].Faces) {
			all[i] = roll
		}
	}
	return all
}

var keyLike = regexp.MustCompile(`[0-9a-f]{32}`)

// lostRounds is how far behind the topic a restored backup is taken to be, at most.
const lostRounds = 1000

// skipShownKeys spends every key up to one that the post shows. That happens
// when the database is a backup from before that key's reply.
func (r *round) skipShownKeys(p storage.Post) error {
	shown := keyLike.FindAllString(p.Body.PlainText(), -1)
	if len(shown) == 0 {
		return nil
	}
	latest := 0
	for n := r.keyRound(); n < r.keyRound()+lostRounds; n++ {
		if slices.Contains(shown, string(roundKey(r.episode, n))) {
			latest = n
		}
	}
	if latest == 0 {
		return nil
	}
	// What stands before the post was rolled, and published, on the key now leaving: a repost in the slot that it took.
	if err := r.offerReposts(); err != nil {
		return err
	}
	verdict, err := r.rule(func(e storage.Entry) bool { return e.Position < p.Position })
	if err != nil {
		return err
	}
	r.draft.Work.Kept = keep(r.draft.Work.Kept, verdict.Rolls())
	r.episode.Play.Spent = latest
	r.notify(storage.Notice{Kind: storage.KeyShown, Post: p.ID, Round: latest})
	return nil
}
