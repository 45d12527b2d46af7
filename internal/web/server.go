// Package web is the GM's desk in the browser: pages rendered on the server,
// each a thin caller of internal/desk.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"arbiter/internal/desk"
	"arbiter/internal/msg"
	"arbiter/internal/web/homenet"
)

// Options adjust a Server.
type Options struct {
	// Demo signs in whoever comes from this machine, with no password.
	Demo bool
	// HomeAddresses lists the addresses at which the phone's switch opens the desk. Without it there are none.
	HomeAddresses func() []netip.Addr
}

// Server answers for one desk. It holds what outlasts a visit; a page that needs none of that is a plain function of its visit.
type Server struct {
	desk *desk.Desk

	options Options
	// router is built for the first visitor, whom a daemon may never have.
	router  func() *router
	origins http.CrossOriginProtection
	// invitation is the secret of the one-time link that sets a password.
	invitation atomic.Pointer[string]
	reset      resetLink
	gate       gate
	restores   restores
	phone      *homenet.Switch
}

// New returns the server for a desk.
func New(d *desk.Desk, options Options) *Server {
	s := &Server{desk: d, options: options}
	s.phone = s.newPhoneSwitch()
	s.router = sync.OnceValue(s.newRouter)
	return s
}

// Listen opens the configured address. The demo moves to any free port if that one is taken.
func (s *Server) Listen() (net.Listener, error) {
	address := s.desk.Config.Listen
	listener, err := net.Listen("tcp", address)
	if err != nil && s.options.Demo {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return nil, msg.Err("web.cannot-listen", "address", address, "cause", err)
	}
	return listener, nil
}

// Address returns where a browser on this machine finds a desk that listens at host:port.
func Address(listen string) string {
	if host, port, err := net.SplitHostPort(listen); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		listen = "127.0.0.1:" + port
	}
	return "http://" + listen
}

func (s *Server) newHTTPServer(log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           s.gate.before(s),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      10 * time.Minute, // some pages wait for a slow forum
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
}

// Serve answers until ctx ends, and then lets the requests in hand finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := s.newHTTPServer(s.desk.Log)
	if at, err := netip.ParseAddrPort(listener.Addr().String()); err == nil && s.phoneIsSwitched() {
		defer s.phone.Start(at.Port())()
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
