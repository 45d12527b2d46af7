package localforum

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

const memberCookie = "phpbb3_demo_u"

func (f *Forum) memberOf(r *http.Request) string {
	cookie, err := r.Cookie(memberCookie)
	if err != nil {
		return ""
	}
	if id, _ := strconv.Atoi(cookie.Value); id >= firstMember && id < firstMember+len(f.members) {
		return f.members[id-firstMember]
	}
	return ""
}

// logIn takes any name with any password: there is nothing here to guard.
func (f *Forum) logIn(v *view, w http.ResponseWriter, r *http.Request) string {
	cookie := &http.Cookie{Name: memberCookie, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode}
	switch name := strings.TrimSpace(r.PostFormValue("username")); {
	case r.FormValue("mode") == "logout":
		cookie.MaxAge = -1
	case name != "":
		cookie.Value = strconv.Itoa(f.member(name))
	default:
		v.Title, v.Member = v.T("login"), ""
		return "login"
	}
	http.SetCookie(w, cookie)
	w.Header().Set("Location", "/index.php")
	return ""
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
	if text := r.PostFormValue("message"); author != "" && strings.TrimSpace(text) != "" {
		w.Header().Set("Location", fmt.Sprintf("/viewtopic.php?p=%d#p%[1]d", f.addPost(t, author, text)))
		return ""
	}
	if r.Method == http.MethodPost {
		v.Notice = v.T("empty")
	}
	v.Title, v.Topic, v.Section, v.Posts = t.Title, *t, t.Section, t.posts[len(t.posts)-1:]
	return "reply"
}
