package verify

import (
	"slices"

	"arbiter/internal/dice"
	"arbiter/internal/stamp"
)

// Check recomputes every roll that the replies in a topic show, and holds each
// key against its hash. gms names the accounts that write the replies; with none,
// they are worked out from the topic, or else the report lists those who claim to.
func Check(topic Topic, gms []string) Report {
	stamped := readStamps(topic)
	if len(gms) > 0 || len(stamped) == 0 {
		return checkAs(topic, stamped, namedWriters(stamped, gms))
	}
	trusted := replyWriters(topic, stamped)
	report := checkAs(topic, stamped, trusted)
	if rivals := rivalsIn(topic, stamped, trusted, report.OK); rivals != nil {
		return Report{Notice: topic.Notice, GMs: []string{}, Rivals: rivals}
	}
	return report
}

// checkAs checks the posts of the trusted accounts.
func checkAs(topic Topic, stamped []*stampedPost, trusted map[account]bool) Report {
	report := Report{OK: true, Notice: topic.Notice, GMs: []string{}, Rolls: []Roll{}, Keys: []Key{}, Ignored: []Ignored{}}
	c := chain{
		keysOf: map[int][]*placed[stamp.Key]{}, hashes: map[int][]*placed[stamp.Hash]{},
		byMark: map[string]*placed[stamp.Key]{}, places: map[string]int{}, sealedAt: map[*placed[stamp.Hash]]int{},
	}
	for i, p := range topic.Posts {
		c.places[p.ID], c.places[topic.laterID(p.ID)] = i, i // the first topic given may be a continuation
	}
	for _, p := range stamped {
		if !trusted[p.account()] {
			report.Ignored = append(report.Ignored, Ignored{p.ID, p.Author})
			continue
		}
		if p.Author != "" && !slices.Contains(report.GMs, p.Author) {
			report.GMs = append(report.GMs, p.Author)
		}
		c.read(p)
	}
	report.Keys = append(report.Keys, c.checkKeys(topic, trusted)...)
	report.Rolls = append(report.Rolls, c.checkRolls()...)
	report.Midway = c.midway(topic)
	report.OK = report.Count(Mismatch) == 0 &&
		!slices.ContainsFunc(report.Keys, func(k Key) bool { return k.Status == Mismatch })
	return report
}

func (c *chain) checkKeys(topic Topic, trusted map[account]bool) []Key {
	var keys []Key
	latest := 0
	for _, k := range c.keys {
		latest = max(latest, k.it.Round)
		if c.firstShown(k) != k {
			continue
		}
		key := Key{Status: NoHash, Key: k.it.Value, Post: k.post.ID}
		key.Round, key.Private = publicRound(k.it.Round)
		if h := c.promise(k); h != nil {
			key.Status, key.Hash, key.HashPost, key.HashEdited = Mismatch, h.it.Value, h.post.ID, h.post.Edited
			if h.it.Value == k.it.Value.Hash() {
				key.Status, key.EditReason = Verified, editReason(topic, h, trusted)
			}
		}
		keys = append(keys, key)
	}
	for round, hashes := range c.hashes {
		if round > 0 && round < latest && c.keysOf[round] == nil {
			keys = append(keys, Key{Round: round, Status: Skipped, Hash: hashes[0].it.Value, HashPost: hashes[0].post.ID})
		}
	}
	for _, h := range c.skippedPrivate() {
		keys = append(keys, Key{Private: true, Status: Skipped, Hash: h.it.Value, HashPost: h.post.ID})
	}
	slices.SortStableFunc(keys, func(a, b Key) int { return a.Round - b.Round })
	return keys
}

func (c *chain) checkRolls() []Roll {
	type stream struct {
		key   dice.Key
		label string
	}
	shown := map[stream]bool{}
	var rolls []Roll
	for _, r := range c.rolls {
		roll := Roll{Post: r.post.ID, Label: r.it.Label, Sides: r.it.Sides, Faces: append([]int{}, r.it.Faces...)}
		roll.Round, roll.Private = publicRound(r.it.Round)
		key := c.keyOf(r)
		switch {
		case r.it.By == dice.ByGM:
			roll.Status = GMDice
		case r.it.By == dice.ByForum:
			roll.Status = ForumDice
		case roll.Label == "":
			roll.Status = NoLabel
		case len(roll.Faces) == 0:
			roll.Status = Mismatch
		case key == nil:
			roll.Status = NoKey
		default:
			roll.recompute(key.it.Value)
			roll.Round, roll.Private = publicRound(key.it.Round)
			first, s := c.firstShown(key), stream{key.it.Value, roll.Label}
			roll.BeforeHash = !c.promisedBefore(c.promise(first), r)
			// After an undo a roll is shown again, and a private one may be pasted anywhere.
			roll.AfterKey = first.order < r.order && !shown[s] && !roll.Private
			shown[s] = true
		}
		rolls = append(rolls, roll)
	}
	return rolls
}

// recompute holds the roll's faces against those that its key gives.
func (r *Roll) recompute(key dice.Key) {
	r.Status = Verified
	if want := key.Faces(r.Label, len(r.Faces), r.Sides); !slices.Equal(want, r.Faces) {
		r.Status, r.Expected = Mismatch, want
	}
}

// promisedBefore reports whether the hash stands before the post that declared
// the roll or, where that is not at hand, before the roll itself.
func (c *chain) promisedBefore(hash *placed[stamp.Hash], roll *shownRoll) bool {
	if hash == nil || hash.order > roll.order {
		return false
	}
	declared, known := c.declaredAt(roll)
	return !known || hash.post.place <= declared
}
