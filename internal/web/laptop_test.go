package web

import (
	"bytes"
	"context"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

// laptop is a site that is served as the program serves it, with a daemon, and whose home network is on loopback.
type laptop struct {
	*site
	home *atomic.Pointer[[]netip.Addr]
	stop func()
}

func newLaptop(t *testing.T) *laptop {
	l := &laptop{site: emptySite(t, Options{}), home: new(atomic.Pointer[[]netip.Addr])}
	l.join()
	l.start()
	return l
}

func (l *laptop) start() {
	l.server = New(l.desk, Options{HomeAddresses: func() []netip.Addr { return *l.home.Load() }})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(l.t, err)
	daemon, err := l.desk.Daemon.Claim()
	must(l.t, err)
	l.url = "http://" + listener.Addr().String()
	ctx, cancel := context.WithCancel(l.t.Context())
	var running sync.WaitGroup
	running.Go(func() { daemon.Run(ctx) })
	running.Go(func() {
		if err := l.server.Serve(ctx, listener); err != nil {
			l.t.Error(err)
		}
	})
	l.stop = sync.OnceFunc(func() { cancel(); running.Wait(); daemon.Close() })
	l.t.Cleanup(l.stop)
}

// join gives the computer these addresses at home.
func (l *laptop) join(addresses ...string) {
	var ips []netip.Addr
	for _, address := range addresses {
		probe, err := net.Listen("tcp", address+":0")
		if err != nil {
			l.t.Skipf("this system's loopback has no %s", address)
		}
		must(l.t, probe.Close())
		ips = append(ips, netip.MustParseAddr(address))
	}
	l.home.Store(&ips)
}

// at is a new visitor, who comes by another of the computer's addresses.
func (l *laptop) at(address string) *site {
	visitor := l.stranger()
	visitor.url = strings.Replace(l.url, "127.0.0.1", address, 1)
	return visitor
}

func (s *site) firstPassword() {
	s.t.Helper()
	s.post("/setup", "name", "Mira", "password", password, "password-again", password).want(http.StatusOK, "Mira")
}

func (s *site) tryPassword(name, password string) answer {
	s.t.Helper()
	return s.post("/login", "name", name, "password", password)
}

func (s *site) isListening() bool {
	conn, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	return err == nil && conn.Close() == nil
}

func (s *site) sendBackup(path, name string, data []byte) answer {
	s.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("backup", name)
	must(s.t, err)
	_, err = file.Write(data)
	must(s.t, err)
	must(s.t, form.Close())
	response, err := s.client.Post(s.url+path, form.FormDataContentType(), &body)
	must(s.t, err)
	page, err := io.ReadAll(response.Body)
	must(s.t, err)
	must(s.t, response.Body.Close())
	doc, err := goquery.NewDocumentFromReader(bytes.NewReader(page))
	must(s.t, err)
	return answer{doc, s, response.StatusCode, response.Request.URL.RequestURI(), response.Header, string(page)}
}

func (s *site) cookies() []*http.Cookie {
	address, err := url.Parse(s.url)
	must(s.t, err)
	return s.client.Jar.Cookies(address)
}
