package notify

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"
	"unicode"

	"arbiter/internal/config"
	"arbiter/internal/msg"
)

const (
	sendLimit    = 10 * time.Second
	longestTitle = 200
)

// event is the body of a plain JSON webhook.
type event struct {
	// Event is draft-ready, forum-failing or test.
	Event   string `json:"event"`
	Text    string `json:"text"`
	Episode string `json:"episode,omitempty"`
	Draft   string `json:"draft,omitempty"`
	Board   string `json:"board,omitempty"`
	URL     string `json:"url,omitempty"`
}

// A Telegram message with no parse_mode is plain text.
type telegramMessage struct {
	ChatID    string `json:"chat_id"`
	Text      string `json:"text"`
	NoPreview bool   `json:"disable_web_page_preview"`
}

type discordMessage struct {
	Content  string `json:"content"`
	Mentions struct {
		Parse [0]string `json:"parse"`
	} `json:"allowed_mentions"`
}

// lookAlikes stand in for the signs that some messenger takes for a mention, a command, a link or markup.
var lookAlikes = strings.NewReplacer("@", "＠", "<", "‹", ">", "›", "*", "∗", "_", "＿", "~", "∼", "`", "ʼ", "|", "∣",
	"[", "(", "]", ")", "\\", "∖", "/", "∕", "#", "＃", ".", "․")

// inert makes a forum user's words one short line that can only be read.
func inert(text string) string {
	line := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }), " ")
	return lookAlikes.Replace(msg.Excerpt(line, longestTitle))
}

func (n Notifier) body(e event) any {
	text := strings.TrimSpace(e.Text + "\n" + e.URL)
	switch n.Webhook.Kind {
	case config.Telegram:
		return telegramMessage{ChatID: n.Webhook.ChatID, Text: text, NoPreview: true}
	case config.Discord:
		return discordMessage{Content: text}
	}
	return e
}

// client follows no redirect, which would take the message where the GM did not send it.
func (n Notifier) client() *http.Client {
	return &http.Client{
		Transport: &http.Transport{Proxy: n.Proxy.For, DisableKeepAlives: true}, Timeout: sendLimit,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// send never returns the client's own error or the answer's text: either may quote the address, and so its token.
func (n Notifier) send(ctx context.Context, e event) error {
	address, err := n.Webhook.Address()
	if err != nil {
		return err
	}
	body, err := json.Marshal(n.body(e))
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return msg.Err("config.webhook-url")
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := n.client().Do(request)
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return msg.Err("notify.silent")
	} else if err != nil {
		return msg.Err("notify.unreachable")
	}
	_ = response.Body.Close() // nothing was read
	if response.StatusCode/100 != 2 {
		return msg.Err("notify.refused", "status", response.StatusCode)
	}
	return nil
}
