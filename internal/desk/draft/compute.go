package draft

import (
	"errors"
	"slices"

	"arbiter/internal/game"
	"arbiter/render"
	"arbiter/storage"
)

// compute makes the reply from the draft's work and story, which it leaves as they are.
func (r *round) compute() error {
	if err := r.renewAuthors(); err != nil {
		return err
	}
	verdict, err := r.rule(func(storage.Entry) bool { return true })
	if err != nil {
		return err
	}
	d := &r.draft
	_, amendments := r.amendedState()
	d.Reply = game.Reply{
		Lang: r.campaign.Settings.Language, Round: r.episode.Play.Rounds + 1, Mark: d.Mark,
		Story: r.storyFor(verdict), Verdict: verdict, Amendments: amendments,
		Tags: r.campaign.Settings.TagNames, Proof: r.proof(verdict), Compact: r.campaign.Settings.Compact,
		MapGrid: r.campaign.Settings.MapGrid,
	}
	r.keepSecrets(d.Reply)
	for _, entry := range d.Work.Entries {
		if entry.Held && !entry.Gone && entry.HeldActor != "" && !slices.Contains(d.Reply.Held, entry.HeldActor) {
			d.Reply.Held = append(d.Reply.Held, entry.HeldActor)
		}
	}
	if r.campaign.Settings.VeilNPCs {
		d.Reply.Veil = game.NewVeil(r.known(r.state()).Cast, d.Reply.Effects(), r.vitals())
	}
	if err := errors.Join(r.tellUnread(), r.tellLostDice(), r.takeStock()); err != nil {
		return err
	}
	r.write()
	return nil
}

// vitals reads sheets against the cast as it came into the episode.
func (r *round) vitals() func(game.Actor) game.Vitals {
	began := r.book.Prepare(withoutSecrets(r.campaign.Sheets)).Joined(r.standing.Public)
	return func(a game.Actor) game.Vitals { return r.book.Vitals(a, began) }
}

func (r *round) write() {
	dialect := render.DialectOf(r.episode.Engine)
	r.draft.Markdown = render.Markdown(r.draft.Reply, dialect)
	r.draft.BBCode = render.BBCode(r.draft.Markdown, dialect)
}
