package web

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

const password = "correct horse"

func signedUp(t *testing.T) *site {
	s := emptySite(t, Options{})
	s.get("/logins").press("button.primary", "name", "Mira", "password", password, "password-again", password)
	s.get("/logins").want(http.StatusOK, "Mira")
	return s
}

func TestFirstPasswordIsSetOnlyFromThisMachineOrByTheLink(t *testing.T) {
	t.Parallel()
	s := emptySite(t, Options{})
	form := pairs([]string{"name", "Mira", "password", password, "password-again", password})
	proxied := []string{"X-Forwarded-For", "192.0.2.7"}
	s.get("/", proxied...).want(http.StatusForbidden, "one-time link")
	s.send(http.MethodPost, "/setup", form, proxied...).want(http.StatusForbidden)
	s.desk.Config.Hosts = []string{"desk.example"}
	s.send(http.MethodPost, "/setup", form).want(http.StatusForbidden)

	link := s.server.Invite()
	s.get(link + "x").want(http.StatusForbidden)
	refused := s.get(link, proxied...).press("button.primary", "name", "Mira", "password", "short", "password-again", "short").
		want(http.StatusUnprocessableEntity, "8 to 256")
	refused.press("button.primary", "password", password, "password-again", password)
	s.get("/logins").want(http.StatusOK, "Mira")
	s.stranger().send(http.MethodPost, link, form).want(http.StatusUnprocessableEntity, "no longer works")
}

func TestLinkReplacesAForgottenPasswordAndEndsItsSessions(t *testing.T) {
	t.Parallel()
	s := signedUp(t)
	other := s.stranger()
	other.post("/setup", "name", "Mira", "password", "another one", "password-again", "another one").want(http.StatusUnprocessableEntity)
	other.get(s.server.Invite()).press("button.primary", "name", "mira", "password", "another one", "password-again", "another one")
	other.get("/logins").want(http.StatusOK, "Mira")
	s.get("/logins").want(http.StatusOK, "Sign in", "!Mira").
		press("button.primary", "name", "Mira", "password", password).want(http.StatusUnauthorized)
}

func TestSigningInAndOut(t *testing.T) {
	t.Parallel()
	s := signedUp(t)
	s.get("/logins").press(`[action="/logout"] button`).want(http.StatusOK, "Sign in")
	s.post("/logins/me/accounts", "accounts", "Old Fox").want(http.StatusUnauthorized, "signed out", "Old Fox")

	wrong := s.get("/logins").press("button.primary", "name", "Mira", "password", "guess guess").want(http.StatusUnauthorized, "is wrong")
	if strings.Contains(wrong.body, "guess guess") {
		t.Error("the password was sent back")
	}
	wrong.press("button.primary", "password", password).want(http.StatusOK, "Who can sign in")

	if a := s.get("/login?next=//elsewhere.example/"); strings.Contains(a.path, "elsewhere") {
		t.Errorf("went on to %s", a.path)
	}
	s.desk.Store.Now = func() time.Time { return time.Now().AddDate(0, 0, 31) }
	s.get("/logins").want(http.StatusOK, "!Who can sign in")
}

func TestAttemptsAreThrottled(t *testing.T) {
	t.Parallel()
	s := signedUp(t).stranger()
	now := time.Now()
	s.desk.Store.Now = func() time.Time { return now }
	for range 5 {
		s.post("/login", "name", "Mira", "password", "guess").want(http.StatusUnauthorized)
	}
	s.post("/login", "name", "Mira", "password", password).want(http.StatusTooManyRequests, "60 seconds")
	s.stranger().send(http.MethodPost, "/login", pairs([]string{"name", "Mira", "password", password, "next", "/logins"}), "X-Forwarded-For", "192.0.2.7").want(http.StatusOK)
	now = now.Add(time.Minute)
	s.post("/login", "name", "Mira", "password", password, "next", "/logins").want(http.StatusOK, "Mira")
}

func TestManagingGMs(t *testing.T) {
	t.Parallel()
	s := signedUp(t)
	s.post("/logins/1/remove").want(http.StatusUnprocessableEntity, "last GM")
	taken := s.get("/logins").press(`[action="/logins"] button`, "name", "MIRA", "password", password).want(http.StatusUnprocessableEntity, "is taken")
	if taken.Find(`details[open] input[value=MIRA]`).Length() != 1 {
		t.Error("the form did not keep the name, unfolded")
	}
	both := taken.press(`[action="/logins"] button`, "name", "Oleg", "password", password).want(http.StatusOK, "Oleg can now sign in")
	oleg := s.stranger()
	oleg.post("/login", "name", "oleg", "password", password, "next", "/logins").
		press(`[action$=password] button`, "old-password", password, "password", "пароль подлиннее", "password-again", "пароль подлиннее").
		want(http.StatusOK, "password is changed")
	both.press(`[action$=remove] button`).want(http.StatusOK, "!Oleg")
	oleg.get("/logins").want(http.StatusOK, "!Who can sign in")
}

func TestGuards(t *testing.T) {
	t.Parallel()
	s := emptySite(t, Options{Demo: true})
	s.desk.Config.Hosts = []string{"desk.example"}
	s.get("/logins", "Host", "stranger.example").want(http.StatusMisdirectedRequest, "hosts =")
	s.get("/health", "Host", "stranger.example").want(http.StatusOK, "ok")
	s.get("/login", "Host", "Desk.example:443").want(http.StatusForbidden, "one-time link")
	s.get("/logins", "X-Forwarded-For", "192.0.2.7").want(http.StatusForbidden, "!Demo guest")
	for _, header := range [][]string{{"Origin", "http://stranger.example"}, {"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}} {
		s.send(http.MethodPost, "/logins", pairs([]string{"name", "Zlata", "password", password}), header...).want(http.StatusForbidden, "Another site")
	}
	s.post("/login", "name", strings.Repeat("x", maxPublicBody)).want(http.StatusRequestEntityTooLarge, "1 MB")
	s.get("/nowhere").want(http.StatusNotFound, "no such page")
	page := s.get("/logins").want(http.StatusOK, "Demo guest", "!Zlata")
	if policy := page.header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the content policy is %q", policy)
	}
	s.get("/language/ru?back=/logins").want(http.StatusOK, "Кто может войти")
}

func TestBrowserSetsTheFirstPassword(t *testing.T) {
	b := emptySite(t, Options{}).browse()
	b.open("/")
	b.look("setup")
	b.fill("[name=name]", "Мира")
	b.fill("[name=password]", password)
	b.fill("[name=password-again]", password)
	b.click("button.primary")
	b.see(".me", "Мира")
	b.open("/logins")
	b.look("logins")
}
