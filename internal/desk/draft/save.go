package draft

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"

	"arbiter/internal/game"
	"arbiter/storage"
)

// run does work on the round, and saves it.
func (r *round) run(work func(*round) error) error {
	if r.draft.ID != 0 && r.draft.Parts == nil { // it comes from an archive or an older format
		r.draft.Parts = partsOf(r.draft)
	}
	if err := work(r); err != nil {
		return err
	}
	if err := r.tx.SavePlay(r.episode); err != nil {
		return err
	}
	if err := r.tx.SaveIntake(r.slots, slices.Collect(maps.Values(r.seen))); err != nil || !r.isOpen() {
		return err
	}
	return r.revise()
}

// revise recomputes the draft and stores it. Only a change makes a new version.
func (r *round) revise() error {
	if isEmpty(r.draft) {
		emptied := r.draft.ID
		r.open(storage.Work{}, game.Narration{})
		if emptied == 0 {
			return nil
		}
		return r.tx.DiscardDraft(emptied)
	}
	if err := r.compute(); err != nil {
		return err
	}
	d := &r.draft
	before, parts := d.Parts, partsOf(*d)
	lost := slices.ContainsFunc(slices.Collect(maps.Keys(before)), func(name string) bool { return parts[name] == storage.Part{} })
	changed := lost
	for name, part := range parts {
		if old := before[name]; old.Digest == part.Digest && (name != RoundPart || !lost) {
			part.Version = old.Version
		} else {
			part.Version, changed = d.Version+1, true
		}
		parts[name] = part
	}
	if !changed {
		return nil
	}
	d.Parts = parts
	d.Version++
	return r.tx.SaveDraft(d)
}

// The parts of a draft, beside one for each post and one for each action, which is named by its source.
const (
	// RoundPart is all that belongs to the round as a whole, and whatever has left it.
	RoundPart   = "round"
	StoryPart   = "story"
	BattlePart  = "battle"
	AmendedPart = "amendments"
	// unshownPart changes only with what the others show, or with nothing that a GM reads.
	unshownPart = ""
)

// PostPart names the part that a post is.
func PostPart(id string) string { return "post-" + id }

// partsOf gives each part of the draft its digest, as of the draft's version.
func partsOf(d storage.Draft) map[string]storage.Part {
	parts := map[string]storage.Part{}
	add := func(name string, contents ...any) {
		parts[name] = storage.Part{Digest: digest(contents...), Version: d.Version}
	}
	addIf := func(present bool, name string, contents ...any) {
		if present {
			add(name, contents...)
		}
	}
	work, reply, answers := d.Work, d.Reply, answersOf(d)
	for _, p := range work.Posts {
		add(PostPart(p.ID), p)
	}
	words := wordsByEntry(d.Story)
	for _, entry := range work.Entries {
		for _, action := range answers.of(entry) {
			add(action.Source, action, words[entry.Source])
		}
		delete(words, entry.Source)
	}
	story := game.Narration{Opening: d.Story.Opening, Closing: d.Story.Closing}
	for _, orphans := range words {
		setFields(&story, orphans)
	}
	addIf(!story.IsZero(), StoryPart, story)
	addIf(len(work.Amendments) > 0, AmendedPart, d.Reply.Amendments)
	addIf(!work.Battle.IsZero() || reply.Verdict.Battle != nil, BattlePart, work.Battle, reply.Verdict.Battle)
	add(RoundPart, storage.Work{Notices: work.Notices, KeepsTurn: work.KeepsTurn},
		game.Reply{Lang: reply.Lang, Round: reply.Round, Verdict: answers.rest, Tags: reply.Tags}, reply.Proof == nil)
	add(unshownPart, d.Markdown, d.StoryVersion, storage.Work{Kept: work.Kept}, reply.Proof)
	return parts
}

func digest(contents ...any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(contents) // they are stored as JSON
	return base64.RawStdEncoding.EncodeToString(hash.Sum(nil)[:9])
}

// ChangedSince returns the names of the draft's parts that have changed since a version.
func ChangedSince(d storage.Draft, version int) map[string]bool {
	changed := map[string]bool{}
	for name, part := range d.Parts {
		if part.Version > version && name != unshownPart {
			changed[name] = true
		}
	}
	return changed
}
