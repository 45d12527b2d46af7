package localforum

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

const sessionCookie = "phpbb3_demo_sid"

func (f *Forum) memberOf(r *http.Request) string {
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return ""
	}
	return f.sessions[cookie.Value]
}

// logIn takes any name, and any password unless the rules set one.
func (f *Forum) logIn(v *view, w http.ResponseWriter, r *http.Request) string {
	cookie := &http.Cookie{Name: sessionCookie, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode}
	name := strings.TrimSpace(r.PostFormValue("username"))
	if name != "" {
		f.logins++
	}
	switch {
	case r.FormValue("mode") == "logout":
		cookie.MaxAge = -1
	case name == "":
		return askLogin(v)
	case f.rules.Password != "" && r.PostFormValue("password") != f.rules.Password:
		v.Notice = v.T("wrong-password")
		return askLogin(v)
	default:
		f.member(name)
		cookie.Value = rand.Text()
		f.sessions[cookie.Value] = name
	}
	http.SetCookie(w, cookie)
	w.Header().Set("Location", "/index.php")
	return ""
}

func askLogin(v *view) string {
	v.Title, v.Member = v.T("login"), ""
	return "login"
}

// reply lets a visitor who is not logged in write under any name, and so play every part.
func (f *Forum) reply(v *view, w http.ResponseWriter, r *http.Request) string {
	t := f.topicAsked(r)
	if t == nil {
		return ""
	}
	if t.Locked {
		v.Title, v.Notice = v.T("information"), v.T("locked")
		return "notice"
	}
	author := cmp.Or(v.Member, strings.TrimSpace(r.PostFormValue("username")))
	v.Text = strings.TrimSpace(strings.ReplaceAll(r.PostFormValue("message"), "\r\n", "\n"))
	v.Title, v.Topic, v.Section, v.Posts, v.Captcha = t.Title, *t, t.Section, t.posts[len(t.posts)-1:], f.rules.Captcha
	// Like phpBB, it returns the form without a word if somebody has posted meanwhile.
	seen := r.PostFormValue("topic_cur_post_id")
	if r.Method != http.MethodPost || seen != "" && seen != strconv.Itoa(v.Posts[0].ID) {
		return "reply"
	}
	v.Notice = f.refusal(v, author, v.Text)
	if v.Notice != "" {
		return "reply"
	}
	if id := f.accept(t, author, v.Text); id != 0 {
		w.Header().Set("Location", fmt.Sprintf("/viewtopic.php?p=%d#p%[1]d", id))
		return ""
	}
	v.Title, v.Notice, v.Refresh = v.T("information"), v.T("moderated"), TopicPath(t.ID)
	return "notice"
}
