package draft

import (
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
		Tags: r.campaign.Settings.TagNames, Proof: r.proof(verdict),
	}
	r.keepSecrets(d.Reply)
	for _, entry := range d.Work.Entries {
		if entry.Held && !entry.Gone && entry.HeldActor != "" && !slices.Contains(d.Reply.Held, entry.HeldActor) {
			d.Reply.Held = append(d.Reply.Held, entry.HeldActor)
		}
	}
	r.write()
	return nil
}

func (r *round) write() {
	dialect := render.DialectOf(r.episode.Engine)
	r.draft.Markdown = render.Markdown(r.draft.Reply, dialect)
	r.draft.BBCode = render.BBCode(r.draft.Markdown, dialect)
}
