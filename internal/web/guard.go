package web

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"arbiter/internal/msg"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// ServeHTTP lets through only requests that were meant for the desk, and that change it only from its own pages.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Robots-Tag", "noindex")
	header.Set("Cache-Control", "no-store")
	switch {
	case r.URL.Path == "/health": // a monitor may know the machine by any name
		s.health(w, r)
	case !s.answersTo(hostOf(r.Host)):
		http.Error(w, msg.T("web.wrong-host", "host", hostOf(r.Host)).In(s.desk.Config.Language), http.StatusMisdirectedRequest)
	case s.origins.Check(r) != nil:
		s.newVisit(w, r).fail(msg.Err("web.cross-site"))
	default:
		s.desk.Daemon.NoteVisit()
		s.router().mux.ServeHTTP(w, r)
	}
}

// answersTo refuses a stranger's name that was pointed at this machine. A bare
// IP address cannot be one.
func (s *Server) answersTo(host string) bool {
	if _, err := netip.ParseAddr(host); err == nil || host == "localhost" {
		return true
	}
	names := append([]string{s.desk.Config.Listen}, s.desk.Config.Hosts...)
	return host != "" && slices.ContainsFunc(names, func(name string) bool { return hostOf(name) == host })
}

func hostOf(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		address = host
	}
	return strings.ToLower(strings.TrimSuffix(strings.Trim(address, "[]"), "."))
}

func isLoopback(address string) bool {
	host := hostOf(address)
	ip, _ := netip.ParseAddr(host)
	return host == "localhost" || ip.IsLoopback()
}

// fromThisMachine tells a browser here from a proxy here, which speaks for anybody.
func fromThisMachine(r *http.Request) bool {
	proxied := slices.ContainsFunc([]string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Via"},
		func(name string) bool { return r.Header.Get(name) != "" })
	return isLoopback(r.RemoteAddr) && isLoopback(r.Host) && !proxied
}

// clientAddress is whom attempts at a password are counted against. Only a
// proxy on this machine is believed about who is behind it.
func clientAddress(r *http.Request) string {
	host := hostOf(r.RemoteAddr)
	if chain := strings.Join(r.Header.Values("X-Forwarded-For"), ","); chain != "" && isLoopback(host) {
		host = hostOf(strings.TrimSpace(chain[strings.LastIndex(chain, ",")+1:]))
	}
	ip, err := netip.ParseAddr(host)
	if err != nil {
		return hostOf(r.RemoteAddr)
	}
	if ip = ip.Unmap(); ip.Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String() // one subscriber has them all
	}
	return ip.String()
}

// localPath returns path if it stays on the desk, and else the queue's.
func localPath(path string) string {
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") ||
		strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || r <= ' ' }) {
		return "/"
	}
	return path
}
