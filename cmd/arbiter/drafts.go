package main

import (
	"fmt"
	"text/tabwriter"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/storage"
)

type draftsCommand struct {
	List     draftsListCommand     `cmd:"" default:"withargs" help:"drafts.help-list"`
	Show     draftsShowCommand     `cmd:"" help:"drafts.help-show"`
	Edit     draftsEditCommand     `cmd:"" help:"drafts.help-edit"`
	Approve  draftsApproveCommand  `cmd:"" help:"drafts.help-approve"`
	Reject   draftsRejectCommand   `cmd:"" help:"drafts.help-reject"`
	Undo     draftsUndoCommand     `cmd:"" help:"drafts.help-undo"`
	Answer   draftsAnswerCommand   `cmd:"" help:"drafts.help-answer"`
	Posted   draftsPostedCommand   `cmd:"" help:"drafts.help-posted"`
	Unposted draftsUnpostedCommand `cmd:"" help:"drafts.help-unposted"`
}

type draftID struct {
	ID int64 `arg:"" name:"id" help:"drafts.help-id"`
}

// seenDraft is the part of a command line that names a draft as the GM saw it.
type seenDraft struct {
	draftID
	Version int `placeholder:"N" help:"drafts.help-version"`
}

func (d seenDraft) seen() draft.Seen { return draft.Seen{ID: d.ID, Version: d.Version} }

type draftsListCommand struct {
	Episode int64 `placeholder:"ID" help:"drafts.help-episode"`
}

func (c *draftsListCommand) Run(a *app) error {
	d, err := a.desk()
	if err != nil {
		return err
	}
	heads, err := d.Reviews.List(a.ctx, c.Episode)
	if err != nil {
		return err
	}
	if a.json || len(heads) == 0 {
		list := []publicjson.Draft{}
		for _, head := range heads {
			list = append(list, publicjson.NewDraft(head.DraftHead))
		}
		return a.report(list, msg.T("drafts.none"))
	}
	table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, msg.T("drafts.columns").In(a.lang))
	for _, head := range heads {
		fmt.Fprintf(table, "%d\t%s\t%d %s\n", head.ID,
			draft.StatusText(head.DraftHead).In(a.lang), head.Episode, printable(head.EpisodeTitle))
	}
	return table.Flush()
}

type draftsApproveCommand struct {
	seenDraft
	AcceptChanges bool `help:"drafts.help-accept-changes"`
}

func (c *draftsApproveCommand) Run(a *app) error {
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	approved, err := drafts.Approve(a.ctx, c.seen(), c.AcceptChanges)
	if err != nil {
		return err
	}
	return a.report(publicjson.NewDraft(approved.DraftHead), msg.T("drafts.approved", "id", approved.ID))
}

type draftsRejectCommand struct{ seenDraft }

func (c *draftsRejectCommand) Run(a *app) error {
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	next, err := drafts.Reject(a.ctx, c.seen())
	if err != nil {
		return err
	}
	return a.reportSetAside(drafts, c.ID, next, msg.T("drafts.rejected", "id", c.ID))
}

type draftsUndoCommand struct{ draftID }

func (c *draftsUndoCommand) Run(a *app) error {
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	next, err := drafts.Undo(a.ctx, draft.Seen{ID: c.ID})
	if err != nil {
		return err
	}
	return a.reportSetAside(drafts, c.ID, next, msg.T("drafts.undone", "id", c.ID))
}

func (a *app) reportSetAside(drafts *draft.Service, id int64, next storage.Draft, line msg.Text) error {
	if next.ID != 0 {
		line = msg.Join([]msg.Text{line, msg.T("drafts.moved-to", "id", next.ID)}, " ")
	}
	return a.reportDraft(drafts, id, line)
}

// reportDraft ends a command that changed a draft's status.
func (a *app) reportDraft(drafts *draft.Service, id int64, line msg.Text) error {
	d, err := drafts.Draft(a.ctx, id)
	if err != nil {
		return err
	}
	return a.report(publicjson.NewDraft(d.DraftHead), line)
}

type draftsAnswerCommand struct {
	seenDraft
	Post   string `arg:"" help:"drafts.help-own-post"`
	Answer string `arg:"" enum:"apply,drop,wait" help:"drafts.help-answer-kind"`
}

func (c *draftsAnswerCommand) Run(a *app) error {
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	if err := drafts.AnswerByHand(a.ctx, c.seen(), c.Post, draft.Answer(c.Answer)); err != nil {
		return err
	}
	return a.reportDraft(drafts, c.ID, msg.T("drafts.answered-"+c.Answer, "id", c.ID))
}

type draftsPostedCommand struct {
	draftID
	Post string `arg:"" help:"drafts.help-own-post"`
}

func (c *draftsPostedCommand) Run(a *app) error {
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	if err := drafts.MarkPosted(a.ctx, c.ID, c.Post, draft.Part{}); err != nil {
		return err
	}
	return a.reportDraft(drafts, c.ID, msg.T("drafts.posted", "id", c.ID, "post", c.Post))
}

type draftsUnpostedCommand struct{ draftID }

func (c *draftsUnpostedCommand) Run(a *app) error {
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	if err := drafts.UnmarkPosted(a.ctx, c.ID); err != nil {
		return err
	}
	return a.reportDraft(drafts, c.ID, msg.T("drafts.unposted", "id", c.ID))
}
