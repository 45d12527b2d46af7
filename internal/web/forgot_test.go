package web

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestAForgottenPasswordIsSetThroughAFileBesideTheDatabase(t *testing.T) {
	s := signedUp(t)
	linkInFile := func() string {
		text, err := os.ReadFile(s.server.resetFile())
		must(t, err)
		return strings.TrimPrefix(regexp.MustCompile(`http://[^"]+`).FindString(string(text)), s.url)
	}
	visitor := s.stranger()
	visitor.get("/forgot/password").want(403)
	visitor.send("POST", "/forgot", nil, "X-Forwarded-For", "192.0.2.1").want(403)
	visitor.get("/forgot?written=1", "X-Forwarded-For", "192.0.2.1").want(200, "!"+s.desk.Database())
	if _, err := os.Stat(s.server.resetFile()); err == nil {
		t.Error("a visitor from elsewhere had the file written")
	}

	told := visitor.get("/login").follow("#forgot").press("#write-link").want(200, "arbiter.db.new-password.html")
	link := linkInFile()
	if _, key, _ := strings.Cut(link, "key="); key == "" || strings.Contains(told.body, key) {
		t.Fatalf("the link is %q, and the page %s", link, told.body)
	}
	visitor.post("/forgot/password", "key", "", "name", "Mira", "password", "taken over", "password-again", "taken over").want(403)
	s.stranger().send("POST", "/forgot", nil, "Host", "localhost:1")
	if linkInFile() != link {
		t.Errorf("another visitor changed the link to %s", linkInFile())
	}

	form := visitor.get(link).want(200, "Mira")
	form.press("button.primary", "password", "short", "password-again", "short").want(422)
	form.press("button.primary", "password", "battery staple", "password-again", "battery staple").want(200, "Queue")
	visitor.get(link).want(403, "has been used")
	s.get("/settings").want(200, "Forgot the password?")
	s.tryPassword("Mira", "battery staple").want(200, "Queue")

	visitor.post("/forgot")
	s.desk.Store.Now = func() time.Time { return time.Now().Add(resetLasts) }
	visitor.get(linkInFile()).want(403, "too old")
}
