package homenet

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"arbiter/internal/msg"
)

const (
	// glance is how often the addresses are looked at: a laptop may wake with others.
	glance = 5 * time.Second
	// lastWords lets a phone that switches the desk off have its answer.
	lastWords = time.Second
)

// Switch keeps a listener on each of this computer's addresses at home, for as long as it is on.
type Switch struct {
	// File exists while the switch is on. It is no part of the database, and so of no backup.
	File      string
	Addresses func() []netip.Addr
	// Guarded reports whether the desk asks for a password. Nothing listens unless it does.
	Guarded   func() bool
	NewServer func() *http.Server

	mu sync.Mutex
	// port is 0 unless the desk is being served.
	port  uint16
	doors map[netip.Addr]*door
}

// State is how the switch stands.
type State struct {
	On bool
	// URLs are where a phone finds the desk.
	URLs []string
	// Failure says why an address is not among them.
	Failure error
}

// Start makes the switch listen at a port, and follow the addresses until stop is called.
func (s *Switch) Start(port uint16) (stop func()) {
	s.setPort(port)
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(glance):
				s.Refresh()
			}
		}
	}()
	return func() { cancel(); s.setPort(0) }
}

func (s *Switch) setPort(port uint16) {
	s.mu.Lock()
	s.port = port
	s.mu.Unlock()
	s.Refresh()
}

// Set turns the switch, at once and for later runs.
func (s *Switch) Set(on bool) (err error) {
	if on {
		err = os.WriteFile(s.File, nil, 0o600)
	} else if err = os.Remove(s.File); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err != nil {
		return msg.Err("phone.not-saved", "path", s.File, "cause", err)
	}
	s.Refresh()
	return nil
}

// Refresh opens and closes listeners to suit the switch and the present addresses.
func (s *Switch) Refresh() (state State) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := os.Stat(s.File)
	state.On = err == nil
	var wanted []netip.Addr
	if state.On && s.port != 0 && s.Guarded() {
		wanted = slices.DeleteFunc(slices.Clone(s.Addresses()), func(ip netip.Addr) bool { return !isNear(ip) })
	}
	for ip, d := range s.doors {
		if !slices.Contains(wanted, ip) || d.closed.Load() {
			d.close()
			delete(s.doors, ip)
		}
	}
	if s.doors == nil {
		s.doors = map[netip.Addr]*door{}
	}
	for _, ip := range wanted {
		address := netip.AddrPortFrom(ip, s.port).String()
		if s.doors[ip] == nil {
			d, err := open(address, s.NewServer())
			if err != nil {
				state.Failure = msg.Err("phone.cannot-listen", "address", address, "cause", err)
				continue
			}
			s.doors[ip] = d
		}
		state.URLs = append(state.URLs, "http://"+address+"/")
	}
	return state
}

// door serves one address.
type door struct {
	listener net.Listener
	server   *http.Server
	closed   atomic.Bool
}

func open(address string, server *http.Server) (*door, error) {
	listener, err := net.Listen("tcp4", address)
	if err != nil {
		return nil, err
	}
	d, desk := &door{listener: listener, server: server}, server.Handler
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A router may forward the port from the internet.
		if from, _ := netip.ParseAddrPort(r.RemoteAddr); d.closed.Load() || !isNear(from.Addr()) {
			panic(http.ErrAbortHandler)
		}
		desk.ServeHTTP(w, r)
	})
	go func() {
		_ = server.Serve(listener) // if the listener has failed, the next glance opens another
		d.closed.Store(true)
	}()
	return d, nil
}

// close takes no further request, and drops idle connections at once.
func (d *door) close() {
	d.closed.Store(true)
	_ = d.listener.Close()
	d.server.SetKeepAlivesEnabled(false)
	time.AfterFunc(lastWords, func() { _ = d.server.Close() })
}
