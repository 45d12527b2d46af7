package web

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"log/slog"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"arbiter/internal/desk"
	"arbiter/internal/desk/access"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const (
	languageCookie = "arbiter_language"
	flashCookie    = "arbiter_flash"
	maxFlash       = 2000 // bytes, to fit in a cookie
)

// visit is one request and its answer.
type visit struct {
	w    http.ResponseWriter
	r    *http.Request
	ctx  context.Context
	desk *desk.Desk
	log  *slog.Logger
	lang msg.Lang
	// gm has no name unless the visitor has signed in.
	gm  storage.Login
	may access.Rights
	// about is what the route's path names, if anything.
	about subject
	// back, if set, is an address that shows the same page again.
	back string
	// refusal is why the form that was sent did not go through.
	refusal error
	// notice is a line about an uploaded file, shown whether or not the form goes through.
	notice msg.Text
}

func (s *Server) newVisit(w http.ResponseWriter, r *http.Request) *visit {
	v := &visit{w: w, r: r, ctx: r.Context(), desk: s.desk, log: s.desk.Log, lang: s.desk.Config.Language}
	if lang := msg.Lang(v.cookie(languageCookie)); lang.Valid() {
		v.lang = lang
	}
	return v
}

// withForm reads the whole form before h runs, so that h never acts on a part of one.
func (v *visit) withForm(limit int64, h handler) error {
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, limit)
	err := v.r.ParseForm()
	if kind, _, _ := mime.ParseMediaType(v.r.Header.Get("Content-Type")); err == nil && kind == "multipart/form-data" {
		err = v.r.ParseMultipartForm(limit)
	}
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return msg.Err("web.too-large", "n", int(limit>>20))
	} else if err != nil {
		return msg.Err("web.bad-form", "cause", err)
	}
	return h(v)
}

// id returns the {id} of the route. One that is no number is that of nothing stored.
func (v *visit) id() int64 {
	id, err := strconv.ParseInt(v.r.PathValue("id"), 10, 64)
	if err != nil || id == 0 {
		return -1
	}
	return id
}

// redirect sends the browser on to a page of the desk.
func (v *visit) redirect(path string) error {
	http.Redirect(v.w, v.r, localPath(path), http.StatusSeeOther)
	return nil
}

// done redirects, and shows a word of success on the next page.
func (v *visit) done(path string, flash msg.Text) error {
	text := strings.TrimSpace(msg.Desk.Words(flash).In(v.lang) + " " + v.notice.In(v.lang))
	text = strings.ToValidUTF8(text[:min(len(text), maxFlash)], "")
	v.setCookie(flashCookie, base64.RawURLEncoding.EncodeToString([]byte(text)), time.Minute)
	return v.redirect(path)
}

// refuse shows the form's page again, with the reason on top and what was typed back in its fields.
func (v *visit) refuse(reason error, page handler) error {
	v.refusal = v.discreet(reason)
	return page(v)
}

func (v *visit) takeFlash() string {
	text, err := base64.RawURLEncoding.DecodeString(v.cookie(flashCookie))
	if err != nil || len(text) == 0 {
		return ""
	}
	v.setCookie(flashCookie, "", -time.Second)
	return string(text)
}

func (v *visit) cookie(name string) string {
	cookie, err := v.r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

func (v *visit) setCookie(name, value string, lasts time.Duration) {
	secure := v.r.Header.Get("X-Forwarded-Proto") == "https" || strings.HasPrefix(v.r.Header.Get("Origin"), "https://")
	http.SetCookie(v.w, &http.Cookie{Name: name, Value: value, Path: "/", MaxAge: int(lasts.Seconds()),
		HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode})
}

func switchLanguage(v *visit) error {
	lang := msg.Lang(v.r.PathValue("lang"))
	if !lang.Valid() {
		return noPage()
	}
	v.setCookie(languageCookie, string(lang), 365*24*time.Hour)
	return v.redirect(v.field("back"))
}

// sendAs says that the answer is a file to be saved under a name.
func (v *visit) sendAs(name, contentType string) {
	v.w.Header().Set("Content-Type", contentType)
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// live reports whether the desk's script sent the request, and so still has the page.
func (v *visit) live() bool { return v.r.Header.Get("Arbiter-Live") != "" }

func (v *visit) json(value any) error {
	v.w.Header().Set("Content-Type", "application/json")
	v.w.WriteHeader(http.StatusOK)
	_ = json.NewEncoder(v.w).Encode(value) // fails only if the visitor has left
	return nil
}
