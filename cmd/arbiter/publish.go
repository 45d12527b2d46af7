package main

import (
	"arbiter/internal/desk"
	"arbiter/internal/desk/publish"
	"arbiter/internal/msg"
)

type publishCommand struct {
	List  publishListCommand  `cmd:"" default:"1" help:"publish.help-list"`
	Text  publishTextCommand  `cmd:"" help:"publish.help-text"`
	Send  publishSendCommand  `cmd:"" help:"publish.help-send"`
	There publishThereCommand `cmd:"" help:"publish.help-there"`
	Skip  publishSkipCommand  `cmd:"" help:"publish.help-skip"`
}

type standingJSON struct {
	ID       string     `json:"id"`
	Episode  string     `json:"episode"`
	State    string     `json:"state"`
	Message  string     `json:"message"`
	ReplyURL string     `json:"reply_url"`
	Parts    []partJSON `json:"parts"`
}

type partJSON struct {
	Text string `json:"text"`
	Post string `json:"post"`
}

func standingAsJSON(s publish.Standing, lang msg.Lang) standingJSON {
	out := standingJSON{ID: idText(s.Draft), Episode: idText(s.Episode), State: string(s.State), Message: s.Text.In(lang), ReplyURL: s.ReplyURL}
	for _, part := range s.Parts {
		out.Parts = append(out.Parts, partJSON{part.Text, part.Post})
	}
	return out
}

// showStandings prints each reply with the commands that apply to it.
func (a *app) showStandings(standings []publish.Standing) error {
	if a.json || len(standings) == 0 {
		list := []standingJSON{}
		for _, s := range standings {
			list = append(list, standingAsJSON(s, a.lang))
		}
		return a.report(list, msg.T("publish.nothing"))
	}
	for _, s := range standings {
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
		standings := make([]publish.Standing, len(ids))
		for i, id := range ids {
			if standings[i], err = d.Publishing(a.ctx, id); err != nil {
				return err
			}
		}
		return a.showStandings(standings)
	})
}

type publishListCommand struct{}

func (c *publishListCommand) Run(a *app) error {
	return a.atDesk(func(d *desk.Desk) error {
		standings, err := d.Unposted(a.ctx)
		if err != nil {
			return err
		}
		return a.showStandings(standings)
	})
}

type publishTextCommand struct{ draftID }

func (c *publishTextCommand) Run(a *app) error {
	return a.atDesk(func(d *desk.Desk) error {
		s, err := d.Publishing(a.ctx, c.ID)
		switch {
		case err != nil:
			return err
		case s.State == "":
			return msg.Err("draft.not-approved", "id", c.ID)
		case a.json:
			return a.printJSON(standingAsJSON(s, a.lang))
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
	return a.answerReplies(c.IDs, func(d *desk.Desk, id int64) error { return d.SendReply(a.ctx, id) })
}

type publishSkipCommand struct{ replyIDs }

func (c *publishSkipCommand) Run(a *app) error {
	return a.answerReplies(c.IDs, func(d *desk.Desk, id int64) error { return d.SkipReply(a.ctx, id) })
}

type publishThereCommand struct {
	draftID
	Post  string `arg:"" help:"drafts.help-own-post"`
	Whole bool   `help:"publish.help-whole"`
}

func (c *publishThereCommand) Run(a *app) error {
	return a.answerReplies([]int64{c.ID}, func(d *desk.Desk, id int64) error { return d.ReplyIsThere(a.ctx, id, c.Post, c.Whole) })
}
