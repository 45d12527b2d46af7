package web

import (
	"net/url"
	"path/filepath"
	"regexp"

	"arbiter/internal/config"
	"arbiter/internal/desk/proxy"
	"arbiter/internal/msg"
)

// computerView is the part of the settings that belongs to this computer.
type computerView struct {
	Database, SettingsFile string
	PhoneOn                bool
	// Proxy is its address without the login.
	Proxy                           string
	ProxyLocked, ProxyInEnvironment bool
	ProxyFailure                    msg.Text
}

func (s *Server) computer() (view computerView, err error) {
	view = computerView{
		Database: s.desk.Database(), PhoneOn: s.phone.Refresh().On || !isLoopback(s.desk.Config.Listen),
		ProxyLocked: s.desk.Config.Proxy.URL != "", ProxyInEnvironment: proxy.InEnvironment(),
	}
	if via, err := s.desk.Boards.Proxy().Current(); err != nil {
		view.ProxyFailure = msg.Explain(err)
	} else if via != nil {
		view.Proxy = via.Scheme + "://" + via.Host
	}
	if s.desk.Config.Path != "" {
		view.SettingsFile, err = filepath.Abs(s.desk.Config.Path)
	}
	return view, err
}

func (s *Server) saveProxy(v *visit) (err error) {
	var via *url.URL
	if v.field("do") != "remove" {
		via, err = config.NewProxy(v.field("proxy"), v.field("proxy-user"), v.text("proxy-password"))
	}
	if err == nil {
		err = s.desk.Boards.Proxy().Save(v.ctx, via)
	}
	if err != nil {
		v.r.Form.Set("proxy", withoutLogin(v.field("proxy")))
		return v.refuse(err, s.showSettings)
	}
	s.desk.Daemon.Poke()
	return v.done("/settings", msg.T("web.saved"))
}

// withoutLogin keeps a password that was typed as part of an address from being shown back.
func withoutLogin(address string) string {
	return regexp.MustCompile(`^(\w+://)?.*@`).ReplaceAllString(address, "$1")
}
