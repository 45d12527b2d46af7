package config

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/msg"
)

// Proxy says through what Arbiter reaches forums, pictures and webhooks.
type Proxy struct {
	// URL is "" if the file names no proxy.
	URL         string `toml:"url"`
	Username    string `toml:"username"`
	PasswordEnv Env    `toml:"password_env"`
}

// Address returns the proxy with its login, or nil if there is none.
func (p Proxy) Address() (*url.URL, error) {
	if p.URL == "" {
		return nil, nil
	}
	password, err := p.PasswordEnv.Value()
	if err != nil {
		return nil, err
	}
	return NewProxy(p.URL, p.Username, password)
}

func (p *Proxy) check(note func(key string, err error)) {
	if *p == (Proxy{}) {
		return
	}
	_, err := NewProxy(p.URL, p.Username, "")
	note("url", err)
	note("password_env", p.PasswordEnv.check())
}

// NewProxy checks a proxy's address and adds a login to it. An address with no scheme is HTTP.
// No error quotes the address, which may hold a password.
func NewProxy(address, username, password string) (*url.URL, error) {
	if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	if err != nil || !slices.Contains([]string{"http", "https", "socks5", "socks5h"}, u.Scheme) {
		return nil, msg.Err("proxy.bad-address")
	}
	port, err := strconv.ParseUint(u.Port(), 10, 16)
	if err != nil || port == 0 || u.Hostname() == "" || strings.Trim(u.RequestURI(), "/") != "" {
		return nil, msg.Err("proxy.bad-address")
	}
	if username == "" {
		username = u.User.Username()
	}
	if password == "" {
		password, _ = u.User.Password()
	}
	proxy := &url.URL{Scheme: u.Scheme, Host: u.Host}
	switch {
	case username != "":
		proxy.User = url.UserPassword(username, password)
	case password != "":
		return nil, msg.Err("proxy.no-username")
	}
	return proxy, nil
}
