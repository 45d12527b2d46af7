package config

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/msg"
)

// Kinds of webhook.
const (
	Telegram  = "telegram"
	Discord   = "discord"
	PlainJSON = "json"
)

// Webhook says where to tell the GM that a draft is ready or a forum is failing.
type Webhook struct {
	URL    string `toml:"url"`
	URLEnv Env    `toml:"url_env"`
	// Kind is "" if there is no webhook.
	Kind   string `toml:"kind"`
	ChatID string `toml:"-"`

	// WrittenChatID is the file's chat_id, which may be a number.
	WrittenChatID any `toml:"chat_id"`
}

// Address returns where to post, or "" if there is no webhook.
func (w Webhook) Address() (string, error) {
	if w.URLEnv == "" {
		return w.URL, nil
	}
	address, err := w.URLEnv.Value()
	if _, ok := parseAddress(address); err == nil && !ok {
		return "", msg.Err("config.webhook-url")
	}
	return strings.TrimSpace(address), err
}

func (w *Webhook) check(note func(key string, err error)) {
	switch id := w.WrittenChatID.(type) {
	case nil:
	case string:
		w.ChatID = strings.TrimSpace(id)
	case int64:
		w.ChatID = strconv.FormatInt(id, 10)
	default:
		note("chat_id", msg.Err("file.want-text", "key", "chat_id"))
	}
	w.URL, w.Kind = strings.TrimSpace(w.URL), lower(w.Kind)
	if w.URL == "" && w.URLEnv == "" && w.Kind == "" && w.ChatID == "" {
		return
	}
	_, ok := parseAddress(w.URL)
	if (w.URL == "") == (w.URLEnv == "") {
		note("url", msg.Err("config.webhook-source"))
	} else if w.URL != "" && !ok {
		note("url", msg.Err("config.webhook-url"))
	}
	note("url_env", w.URLEnv.check())
	if w.Kind == "" {
		w.Kind = w.likelyKind()
	}
	if !slices.Contains([]string{Telegram, Discord, PlainJSON}, w.Kind) {
		note("kind", msg.Err("config.webhook-kind", "value", w.Kind))
	}
	if w.Kind == Telegram && w.ChatID == "" {
		note("chat_id", msg.Err("config.webhook-chat"))
	}
}

func (w Webhook) likelyKind() string {
	address, _ := w.Address() // an empty variable is reported when a message is sent
	switch host, _, _ := strings.Cut(addressKey(address), "/"); {
	case w.ChatID != "" || host == "api.telegram.org":
		return Telegram
	case discordHost.MatchString(host):
		return Discord
	}
	return PlainJSON
}

var (
	discordHost   = regexp.MustCompile(`^((ptb|canary)\.)?discord(app)?\.com$`)
	telegramToken = regexp.MustCompile(`^\d+:[\w-]{20,}$`)
)

// NewWebhook checks a webhook that is given at the desk: an address, or a Telegram bot's token alone.
// With no kind, it is told from the address.
func NewWebhook(kind, address, chatID string) (w Webhook, err error) {
	if telegramToken.MatchString(address) {
		address = "https://api.telegram.org/bot" + address + "/sendMessage"
	}
	w = Webhook{Kind: kind, URL: address, ChatID: chatID}
	w.check(func(_ string, fault error) { err = cmp.Or(err, fault) })
	return w, err
}
