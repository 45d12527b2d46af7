package notify

import (
	"context"

	"arbiter/internal/config"
	"arbiter/internal/desk/proxy"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// webhookSecret is where the webhook is kept among the boards' secrets.
const webhookSecret = "webhook"

// Service keeps the GM's webhook.
type Service struct {
	Store  *storage.Store
	Config *config.Config
}

// Current returns the config file's, or else the one saved at the desk. With neither, it has no Kind.
func (s *Service) Current() (config.Webhook, error) {
	if s.Config.Webhook.Kind != "" {
		return s.Config.Webhook, nil
	}
	secrets, err := s.Store.Secrets()
	if err != nil {
		return config.Webhook{}, err
	}
	saved := secrets[webhookSecret]
	return config.NewWebhook(saved.Kind, saved.Webhook, saved.Chat)
}

// Set saves a webhook once it has taken a greeting. An empty address removes it.
func (s *Service) Set(ctx context.Context, kind, address, chat string) error {
	if s.Config.Webhook.Kind != "" {
		return msg.Err("settings.locked")
	}
	webhook, err := config.NewWebhook(kind, address, chat)
	if err == nil && webhook.Kind != "" {
		err = s.Notifier(webhook).Try(ctx)
	}
	if err != nil {
		return err
	}
	return s.Store.Write(ctx, func(*storage.Tx) error {
		return s.Store.SaveSecret(webhookSecret, storage.Secret{Webhook: webhook.URL, Chat: webhook.ChatID, Kind: kind})
	})
}

// Try sends a greeting to the present webhook.
func (s *Service) Try(ctx context.Context) error {
	webhook, err := s.Current()
	if err != nil {
		return err
	}
	return s.Notifier(webhook).Try(ctx)
}

// Notifier returns what speaks to a webhook.
func (s *Service) Notifier(webhook config.Webhook) Notifier {
	n := Notifier{Store: s.Store, Webhook: webhook, Proxy: proxy.Setting{File: s.Config.Proxy, Store: s.Store}, Lang: s.Config.Language}
	if len(s.Config.Hosts) > 0 {
		n.Desk = "https://" + s.Config.Hosts[0]
	}
	return n
}
