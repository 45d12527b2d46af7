package fetch

import (
	"errors"
	"net/http"
	"net/url"

	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/msg"
)

// unreachable says that u gave no answer, and names the proxy if the request went through one.
func (c *Client) unreachable(u *url.URL, cause error) error {
	name, proxy := weburl.Shown(u.String()), c.proxyFor(u)
	err := msg.Err("forum.unreachable", "url", name, "cause", cause)
	if e, ok := errors.AsType[*msg.Error](err); ok && proxy != "" {
		e.Text = msg.T("proxy.no-way", "proxy", proxy, "url", name, "cause", cause) // the key stays, for errors.Is
	}
	return err
}

// proxyFor returns the address, without its login, of the proxy that u is reached through, or "".
func (c *Client) proxyFor(u *url.URL) string {
	if t, ok := c.Transport.(*http.Transport); ok && t.Proxy != nil {
		if via, err := t.Proxy(&http.Request{URL: u}); err == nil && via != nil {
			return via.Scheme + "://" + via.Host
		}
	}
	return ""
}
