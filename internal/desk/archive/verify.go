package archive

import (
	"slices"
	"strings"

	"arbiter/internal/desk/verify"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/storage"
)

// Verify checks every roll of the archive, both as its rulings hold it and as
// the forum showed it. gms, if given, are taken to write the replies.
func (f *File) Verify(gms []string) (report verify.Report, err error) {
	var c campaignJSON
	if err := f.value(f.top, "campaign", &c); err != nil {
		return report, err
	}
	reports := make([]verify.Report, len(f.episodes))
	for i, in := range f.episodes {
		record, err := f.record(in, c.Settings.GMs)
		if err != nil {
			return report, err
		}
		if len(gms) > 0 {
			record.Writers = gms
		}
		reports[i] = verify.CheckRecord(record)
	}
	return verify.Merge(reports), nil
}

func (f *File) record(in members, campaignGMs []string) (record verify.Record, err error) {
	var head episodeJSON
	if err := f.value(in, "episode", &head); err != nil {
		return record, err
	}
	plays := func(gm string) bool { return game.Author{Accounts: []string{gm}}.Among(head.Settings.Playing) }
	roles := map[string]storage.Role{"": storage.Story}
	for _, t := range head.Topics {
		if t.Removed.IsZero() {
			roles[t.Key] = t.Role
		}
	}
	record = verify.Record{
		Engine: head.Engine, Writers: slices.DeleteFunc(slices.Concat(head.Settings.GMs, campaignGMs), plays), Orphans: head.Keys.Orphans,
		Keys: game.Reveal{Private: head.Keys.Private, Keys: map[int]dice.Key{}},
	}
	for _, k := range head.Keys.Spent {
		record.Keys.Keys[k.Round] = k.Key
	}
	replies := map[string]bool{}
	err = eachRecord(f, in, "drafts", func(d draftJSON) error {
		if d.Status == storage.DraftRejected && !d.Undone {
			return nil // its dice went on to the next draft
		}
		reply := verify.Reply{Rolls: d.Reply.Verdict.Rolls(), Proof: d.Reply.Proof}
		for _, part := range d.Posts {
			reply.Post, replies[part.Post] = part.Post, true
		}
		record.Replies = append(record.Replies, reply)
		return nil
	})
	if err != nil {
		return record, err
	}
	err = eachRecord(f, in, "posts", func(p postJSON) error {
		role := roles[p.Topic]
		if !p.Deleted.IsZero() || role != storage.Story && role != storage.Dice {
			return nil
		}
		if replies[p.ID] && p.AuthorID != "" && !slices.Contains(record.Writers, p.AuthorID) {
			record.Writers = append(record.Writers, p.AuthorID)
		}
		// Every post has its place in the order, but only stamps need keeping.
		kept := post.Post{ID: p.ID, Author: p.Author, AuthorID: p.AuthorID, Edited: p.Edited}
		body := p.Versions[len(p.Versions)-1].Body
		if text := body.OwnText(); role == storage.Story && strings.Contains(text, "‹") {
			kept.Body.Text = text
			if p.Edited {
				kept.Body = body // its rules show whether the forum merged it
			}
		}
		record.Posts = append(record.Posts, kept)
		return nil
	})
	return record, err
}
