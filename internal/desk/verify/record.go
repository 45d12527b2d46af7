package verify

import (
	"fmt"
	"slices"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/render"
)

// Record is an episode as its archive has it: the topic, and what lay behind it.
type Record struct {
	Posts  []post.Post
	Engine string
	// Writers are the accounts that write the replies.
	Writers []string
	Replies []Reply
	// Keys holds every key that the archive reveals. Orphans are private rolls on another key, which is lost.
	Keys    game.Reveal
	Orphans []dice.Roll
}

// Reply is the dice of one round. Post is empty if it is not in the topic.
type Reply struct {
	Post  string
	Rolls []dice.Roll
	Proof *game.Proof
}

// CheckRecord checks the topic as if the archive's keys were posted at its end,
// and then the rolls that the topic does not show.
func CheckRecord(record Record) Report {
	keys := post.Post{Body: post.Node{Text: render.Reveal(record.Keys, msg.EN)}}
	report := Check(Topic{Posts: append(record.Posts, keys), Engine: record.Engine, FromStart: true}, append(record.Writers, ""))
	name := func(r Roll) string { return fmt.Sprint(r.Label, r.Sides, r.Faces, r.Status) }
	shown := map[string]int{}
	for _, roll := range report.Rolls {
		shown[name(roll)]++
	}
	promised := map[dice.Key]bool{}
	for _, key := range report.Keys {
		promised[key.Key] = key.Status != NoHash
	}
	for _, reply := range record.Replies {
		for _, stored := range reply.Rolls {
			key := record.keyOf(stored, report.Keys)
			roll := checkStored(stored, key)
			roll.Post, roll.BeforeHash = reply.Post, roll.Status == Verified && !promised[key]
			other := roll
			other.Label = "" // a reply gives others' dice no label
			switch {
			case shown[name(roll)] > 0:
				shown[name(roll)]--
			case stored.By != dice.ByArbiter && shown[name(other)] > 0:
				shown[name(other)]--
			default:
				report.Rolls = append(report.Rolls, roll)
			}
		}
		if p := reply.Proof; p != nil && p.Key != "" && p.Key != record.Keys.Keys[p.Round] {
			report.Keys = append(report.Keys, Key{Round: p.Round, Status: Mismatch, Key: p.Key, Post: reply.Post})
			report.OK = false
		}
	}
	// With the dice line turned off a reply prints no labels, but the record has them.
	if slices.ContainsFunc(record.Replies, func(r Reply) bool { return r.Proof == nil }) {
		report.Rolls = slices.DeleteFunc(report.Rolls, func(r Roll) bool { return r.Status == NoLabel })
	}
	report.OK = report.OK && report.Count(Mismatch) == 0
	return report
}

// keyOf returns the key of a stored roll, or "". The private key from before a reopening is among those that the topic shows.
func (r Record) keyOf(stored dice.Roll, shown []Key) dice.Key {
	if !stored.Private {
		return r.Keys.Keys[stored.Round]
	}
	own := r.Keys.Private
	if slices.ContainsFunc(r.Orphans, func(o dice.Roll) bool { return o.Label == stored.Label }) {
		own = ""
	}
	for _, key := range shown {
		if stored.By == dice.ByArbiter && key.Private && key.Key != "" && gives(key.Key, stored) {
			return key.Key
		}
	}
	return own
}

func checkStored(stored dice.Roll, key dice.Key) Roll {
	roll := Roll{
		Label: stored.Label, Sides: stored.Sides, Faces: append([]int{}, stored.Faces...), Round: stored.Round, Private: stored.Private,
	}
	switch {
	case stored.By == dice.ByGM:
		roll.Status = GMDice
	case stored.By == dice.ByForum:
		roll.Status = ForumDice
	case key == "":
		roll.Status = NoKey
	default:
		roll.recompute(key)
	}
	return roll
}

// Merge joins the reports on several episodes.
func Merge(reports []Report) Report {
	all := reports[0]
	for _, r := range reports[1:] {
		all.OK = all.OK && r.OK
		all.Rolls, all.Keys, all.Ignored = append(all.Rolls, r.Rolls...), append(all.Keys, r.Keys...), append(all.Ignored, r.Ignored...)
		for _, gm := range r.GMs {
			if !slices.Contains(all.GMs, gm) {
				all.GMs = append(all.GMs, gm)
			}
		}
	}
	return all
}
