package web

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"arbiter/internal/msg"
)

func TestThePhonesSwitchOpensFollowsAndCloses(t *testing.T) {
	l := newLaptop(t)
	l.firstPassword()
	l.get("/phone").want(200, "closed", "not encrypted").press("#phone-on").want(200, "not on a home network")

	l.join("127.0.0.2")
	phone := l.at("127.0.0.2")
	if page := l.get("/phone").want(200, phone.url, "firewall"); page.Find("svg.qr path").AttrOr("d", "") == "" {
		t.Error("there is no QR code")
	}
	phone.get("/settings").want(200, "Forgot the password?")
	phone.tryPassword("Mira", password).want(200, "Queue")

	l.join("127.0.0.3")
	l.get("/phone").want(200, "127.0.0.3", "!127.0.0.2")
	if phone.isListening() {
		t.Error("the old address is still open")
	}

	l.stop()
	if l.at("127.0.0.3").isListening() {
		t.Error("the address outlived the desk")
	}
	l.start()
	l.get("/health")
	phone = l.at("127.0.0.3")
	phone.tryPassword("Mira", password).want(200, "Queue")

	kept, err := net.Dial("tcp", strings.TrimPrefix(phone.url, "http://"))
	must(t, err)
	fmt.Fprint(kept, "GET /health HTTP/1.1\r\nHost: 127.0.0.3\r\n\r\n")
	answers := bufio.NewReader(kept)
	first, err := http.ReadResponse(answers, nil)
	must(t, err)
	must(t, first.Body.Close())
	phone.get("/phone").press("#phone-off").want(200, "is closed to the home network")
	fmt.Fprint(kept, "GET /health HTTP/1.1\r\nHost: 127.0.0.3\r\n\r\n")
	if rest, _ := io.ReadAll(answers); len(rest) > 0 || phone.isListening() {
		t.Errorf("after switching off, an open connection got %q, and listening is %v", rest, phone.isListening())
	}
}

func TestThePhonesSwitchNeedsAPassword(t *testing.T) {
	l := newLaptop(t)
	l.join("127.0.0.2")
	l.post("/phone", "on", "1").want(http.StatusUnauthorized)
	must(t, l.server.phone.Set(true)) // as if the database had been deleted since
	if l.at("127.0.0.2").isListening() {
		t.Error("a desk with no password is open")
	}
	emptySite(t, Options{Demo: true}).post("/phone", "on", "1").want(422, "demo has no password")
}

func TestBrowserCopiesAReplyOverPlainHTTP(t *testing.T) {
	s := demoSite(t, msg.RU)
	_, err := s.desk.Logins.Add(t.Context(), "Mira", password)
	must(t, err)
	// A browser trusts loopback as it does HTTPS, but not another name for it.
	s.desk.Config.Hosts, s.url = []string{"phone.test"}, strings.Replace(s.url, "127.0.0.1", "phone.test", 1)
	b := s.browse()
	b.resize(390, 800, "light")
	b.open("/")
	b.fill("[name=name]", "Mira")
	b.fill("[name=password]", password)
	b.click("button.primary")
	b.click(`a[href^="/drafts/"]`)
	b.click("#approve")
	b.until(`!isSecureContext && !navigator.clipboard && document.querySelector("#bbcode-1")`)
	b.until(`addEventListener("copy", ({target: f}) => window.copied = f.value.slice(f.selectionStart, f.selectionEnd)) ?? true`)
	b.click(`[data-copy="#bbcode-1"]`)
	b.see("[data-copy]", "Скопировано")
	b.until(`window.copied && window.copied == document.querySelector("#bbcode-1").value`)
}
