// Package proxy keeps the proxy through which forums, pictures and webhooks are reached.
package proxy

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"

	"arbiter/internal/config"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const (
	// secretName is where the proxy is kept among the boards' secrets.
	secretName  = "proxy"
	connectTime = 10 * time.Second
)

// Setting is the config file's proxy, or else the one saved at the desk, or else the environment's.
// The zero Setting has only the last.
type Setting struct {
	File config.Proxy
	// Store is nil for work without a database.
	Store *storage.Store
}

// Current returns the proxy of the file or of the desk, with its password, or nil.
func (s Setting) Current() (*url.URL, error) {
	if s.File.URL != "" || s.Store == nil {
		return s.File.Address()
	}
	secrets, err := s.Store.Secrets()
	if err != nil || secrets[secretName].Proxy == "" {
		return nil, err
	}
	return config.NewProxy(secrets[secretName].Proxy, "", "")
}

// For is an http.Transport's Proxy. It looks at the setting for each request, so a change needs no restart.
// Loopback, and what NO_PROXY lists, is reached directly.
func (s Setting) For(r *http.Request) (*url.URL, error) {
	chosen, err := s.Current()
	if err != nil {
		return nil, err
	}
	rules := httpproxy.FromEnvironment()
	if chosen != nil {
		rules.HTTPProxy, rules.HTTPSProxy = chosen.String(), chosen.String()
	}
	return rules.ProxyFunc()(r.URL)
}

// InEnvironment reports whether a variable such as HTTPS_PROXY names a proxy.
func InEnvironment() bool {
	rules := httpproxy.FromEnvironment()
	return rules.HTTPProxy != "" || rules.HTTPSProxy != ""
}

// Save keeps a proxy, once something answers at its address. Nil removes it.
func (s Setting) Save(ctx context.Context, proxy *url.URL) error {
	if s.File.URL != "" {
		return msg.Err("settings.locked")
	}
	var secret storage.Secret
	if proxy != nil {
		conn, err := (&net.Dialer{Timeout: connectTime}).DialContext(ctx, "tcp", proxy.Host)
		if err != nil {
			return msg.Err("proxy.silent", "host", proxy.Host)
		}
		_ = conn.Close() // nothing was sent
		secret.Proxy = proxy.String()
	}
	return s.Store.Write(ctx, func(*storage.Tx) error { return s.Store.SaveSecret(secretName, secret) })
}

// Blamed reports whether a failure is that of a request through a proxy. A failure is stored as words alone,
// so it is known by the advice that follows the message's last placeholder.
func Blamed(failure msg.Text) bool {
	pattern := msg.T("proxy.no-way").EN
	return strings.Contains(failure.EN, pattern[strings.LastIndex(pattern, "}")+1:])
}
