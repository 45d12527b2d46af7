package main

import (
	"arbiter/internal/desk"
	"arbiter/internal/desk/publish"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type publishCommand struct {
	List  publishListCommand  `cmd:"" default:"1" help:"publish.help-list"`
	Text  publishTextCommand  `cmd:"" help:"publish.help-text"`
	Send  publishSendCommand  `cmd:"" help:"publish.help-send"`
	There publishThereCommand `cmd:"" help:"publish.help-there"`
	Skip  publishSkipCommand  `cmd:"" help:"publish.help-skip"`
}

// showProgress prints each reply with the commands that apply to it.
func (a *app) showProgress(replies []publish.Progress) error {
	if a.json || len(replies) == 0 {
		list := []publicjson.Publishing{}
		for _, s := range replies {
			list = append(list, publicjson.NewPublishing(s, a.lang))
		}
		return a.report(list, msg.T("publish.nothing"))
	}
	for _, s := range replies {
		a.say(msg.T("publish.line", "id", s.Draft, "title", s.Title, "what", s.Text.In(a.lang)))
		if s.State == publish.ByHand || s.State == publish.Asking {
			a.say(msg.T("publish.hint-text", "id", s.Draft, "url", s.ReplyURL))
		}
		if s.CanSend && s.CanSkip {
			a.say(msg.T("publish.hint-answers", "id", s.Draft))
		}
	}
	return nil
}

// answerReplies gives one answer for each reply, and shows how they stand after it.
func (a *app) answerReplies(ids []int64, answer func(*desk.Desk, int64) error) error {
	return a.atDesk(func(d *desk.Desk) (err error) {
		for _, id := range ids {
			if err := answer(d, id); err != nil {
				return err
			}
		}
		replies := make([]publish.Progress, len(ids))
		for i, id := range ids {
			if replies[i], err = d.Replies.Progress(a.ctx, id); err != nil {
				return err
			}
		}
		return a.showProgress(replies)
	})
}

type publishListCommand struct{}

func (c *publishListCommand) Run(a *app) error {
	return a.atDesk(func(d *desk.Desk) error {
		replies, err := d.Replies.Unposted(a.ctx)
		if err != nil {
			return err
		}
		return a.showProgress(replies)
	})
}

type publishTextCommand struct{ draftID }

func (c *publishTextCommand) Run(a *app) error {
	return a.atDesk(func(d *desk.Desk) error {
		s, err := d.Replies.Progress(a.ctx, c.ID)
		switch {
		case err != nil:
			return err
		case s.State == "":
			return msg.Err("draft.not-approved", "id", c.ID)
		case a.json:
			return a.printJSON(publicjson.NewPublishing(s, a.lang))
		}
		for i, part := range s.Parts {
			if part.Post != "" {
				a.note(msg.T("publish.part-there", "part", i+1, "parts", len(s.Parts), "url", part.URL))
				continue
			}
			a.note(msg.T("publish.part-heading", "part", i+1, "parts", len(s.Parts), "url", s.ReplyURL))
			a.say(msg.Raw(part.Text))
		}
		return nil
	})
}

type replyIDs struct {
	IDs []int64 `arg:"" name:"id" help:"drafts.help-id"`
}

type publishSendCommand struct{ replyIDs }

func (c *publishSendCommand) Run(a *app) error {
	return a.answerReplies(c.IDs, func(d *desk.Desk, id int64) error { return d.Replies.Send(a.ctx, id) })
}

type publishSkipCommand struct{ replyIDs }

func (c *publishSkipCommand) Run(a *app) error {
	return a.answerReplies(c.IDs, func(d *desk.Desk, id int64) error { return d.Replies.Skip(a.ctx, id) })
}

type publishThereCommand struct {
	draftID
	Post  string `arg:"" help:"drafts.help-own-post"`
	Whole bool   `help:"publish.help-whole"`
}

func (c *publishThereCommand) Run(a *app) error {
	return a.answerReplies([]int64{c.ID}, func(d *desk.Desk, id int64) error { return d.Replies.IsThere(a.ctx, id, c.Post, c.Whole) })
}
