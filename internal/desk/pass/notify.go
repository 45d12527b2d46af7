package pass

import (
	"context"
	"slices"
)

// notify tells the webhook what the pass found. Its failure is no episode's, and waits for the next pass.
func (p *pass) notify(ctx context.Context) {
	webhook, err := p.Webhook.Current()
	if err == nil && webhook.Kind == "" {
		return
	}
	n := p.Webhook.Notifier(webhook)
	if err == nil {
		err = n.Board(ctx, p.host, slices.ContainsFunc(p.done, func(s Result) bool { return s.Err != nil }))
	}
	for _, s := range p.done {
		if err == nil && s.Episode != 0 {
			err = n.Draft(ctx, s.Episode, s.Title)
		}
	}
	if err != nil && ctx.Err() == nil {
		p.LogFailure("webhook failed", err)
	}
}
