package web

import (
	"arbiter/internal/msg"
	"arbiter/storage"
)

type settingsView struct {
	Campaigns []storage.Campaign
	Boards    []boardLine
	// Webhook is its kind, if there is one. Its address is never shown.
	Webhook       string
	WebhookLocked bool
	Computer      computerView
}

type boardLine struct {
	Root, Username   string
	Publish, Blocked bool
}

var settingsPage = newPage[settingsView]("settings", inSettings, campaignParts)

func (s *Server) showSettings(v *visit) (err error) {
	var view settingsView
	if view.Campaigns, err = s.desk.Campaigns.All(v.ctx); err != nil {
		return err
	}
	roots, err := s.desk.Boards.Roots(v.ctx)
	if err != nil {
		return err
	}
	saved, err := s.desk.Boards.Saved(v.ctx)
	if err != nil {
		return err
	}
	for _, root := range roots {
		board := saved.At(root)
		view.Boards = append(view.Boards, boardLine{root, board.Username, board.Publish, board.LoginBlock() != nil})
	}
	webhook, err := s.desk.Webhook.Current()
	if err != nil {
		return err
	}
	view.Webhook, view.WebhookLocked = webhook.Kind, s.desk.Config.Webhook.Kind != ""
	if view.Computer, err = s.computer(); err != nil {
		return err
	}
	return settingsPage.show(v, view)
}

// saveWebhook tries a new webhook before it keeps it.
func (s *Server) saveWebhook(v *visit) (err error) {
	done := msg.T("settings.webhook-sent")
	switch v.field("do") {
	case "remove":
		done, err = msg.T("web.saved"), s.desk.Webhook.Set(v.ctx, "", "", "")
	case "try":
		err = s.desk.Webhook.Try(v.ctx)
	default:
		err = msg.Err("config.webhook-url")
		if v.field("webhook-key") != "" {
			err = s.desk.Webhook.Set(v.ctx, v.field("kind"), v.field("webhook-key"), v.field("chat"))
		}
	}
	if err != nil {
		return v.refuse(err, s.showSettings)
	}
	return v.done("/settings", done)
}
