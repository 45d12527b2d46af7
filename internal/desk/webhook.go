package desk

import (
	"context"
	"slices"

	"arbiter/internal/config"
	"arbiter/internal/desk/notify"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// webhookSecret is where the webhook is kept among the boards' secrets.
const webhookSecret = "webhook"

// Webhook returns the config file's, or else the one saved at the desk. With neither, it has no Kind.
func (d *Desk) Webhook() (config.Webhook, error) {
	if d.Config.Webhook.Kind != "" {
		return d.Config.Webhook, nil
	}
	secrets, err := d.Store.Secrets()
	if err != nil {
		return config.Webhook{}, err
	}
	return config.NewWebhook(secrets[webhookSecret].Webhook, secrets[webhookSecret].Chat)
}

// SetWebhook saves a webhook once it has taken a greeting. An empty address removes it.
func (d *Desk) SetWebhook(ctx context.Context, address, chat string) error {
	if d.Config.Webhook.Kind != "" {
		return msg.Err("settings.locked")
	}
	webhook, err := config.NewWebhook(address, chat)
	if err == nil && webhook.Kind != "" {
		err = d.notifier(webhook).Try(ctx)
	}
	if err != nil {
		return err
	}
	return d.Store.Write(ctx, func(*storage.Tx) error {
		return d.Store.SaveSecret(webhookSecret, storage.Secret{Webhook: webhook.URL, Chat: webhook.ChatID})
	})
}

// TryWebhook sends a greeting to the present webhook.
func (d *Desk) TryWebhook(ctx context.Context) error {
	webhook, err := d.Webhook()
	if err != nil {
		return err
	}
	return d.notifier(webhook).Try(ctx)
}

func (d *Desk) notifier(webhook config.Webhook) notify.Notifier {
	n := notify.Notifier{Store: d.Store, Webhook: webhook, Lang: d.Config.Language}
	if len(d.Config.Hosts) > 0 {
		n.Desk = "https://" + d.Config.Hosts[0]
	}
	return n
}

// notify tells the webhook what the pass found. Its failure is no episode's, and waits for the next pass.
func (p *pass) notify(ctx context.Context) {
	webhook, err := p.Webhook()
	if err == nil && webhook.Kind == "" {
		return
	}
	n := p.notifier(webhook)
	if err == nil {
		err = n.Board(ctx, p.host, slices.ContainsFunc(p.done, func(s Synced) bool { return s.Err != nil }))
	}
	for _, s := range p.done {
		if err == nil && s.Episode != 0 {
			err = n.Draft(ctx, s.Episode, s.Title)
		}
	}
	if err != nil && ctx.Err() == nil {
		p.logFailure("webhook failed", err)
	}
}
