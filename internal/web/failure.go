package web

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// statuses are those of the errors that are not simply a form's fault.
var statuses = map[string]int{
	"web.cross-site":      http.StatusForbidden,
	"web.setup-elsewhere": http.StatusForbidden,
	"web.too-large":       http.StatusRequestEntityTooLarge,
	"web.bad-form":        http.StatusBadRequest,
	"login.signed-out":    http.StatusUnauthorized,
	"login.wrong":         http.StatusUnauthorized,
	"login.throttled":     http.StatusTooManyRequests,
	"storage.full":        http.StatusInsufficientStorage,
	"storage.disk":        http.StatusServiceUnavailable,
	"storage.locked":      http.StatusServiceUnavailable,
	"storage.corrupt":     http.StatusServiceUnavailable,
	"storage.cannot-open": http.StatusServiceUnavailable,
}

// explain returns the status and the words for an error. One with no words of
// its own goes to the log, as do the machine's failures, which only a GM may read.
func (v *visit) explain(err error) (int, string) {
	status := http.StatusInternalServerError
	known, worded := errors.AsType[*msg.Error](err)
	switch {
	case !worded:
	case statuses[known.Key] != 0:
		status = statuses[known.Key]
	case errors.Is(err, storage.ErrNotFound):
		status = http.StatusNotFound
	case draft.IsConflict(err):
		status = http.StatusConflict
	default:
		status = http.StatusUnprocessableEntity
	}
	if status >= http.StatusInternalServerError {
		if !errors.Is(err, context.Canceled) {
			v.log.Error("page failed", "route", v.r.Pattern, "error", err)
		}
		if !worded || v.gm.Name == "" {
			err = msg.Err("web.failed")
		}
	}
	words := msg.Explain(err).In(v.lang)
	if status < http.StatusInternalServerError {
		words = commandHint.ReplaceAllString(words, ".")
	}
	return status, words
}

// commandHint is a last sentence that names a command whose job the desk does too.
var commandHint = regexp.MustCompile(`\. [^.\n]* arbiter (?:status|sync|battle|campaign|cast|drafts|episode|moderate|section)\b[^\n]*$`)

type failureView struct {
	Back      string
	SignedOut bool
	// Typed holds the form's long texts, for the GM to copy.
	Typed []string
}

var failurePage = newPage[failureView]("failure", noSection)

// fail answers with an error on a page of its own.
func (v *visit) fail(err error) {
	v.refusal = err
	view := failureView{Back: "/", SignedOut: msg.Is(err, "login.signed-out")}
	if v.r.Method == http.MethodPost {
		view.Back = v.here()
	}
	for _, name := range slices.Sorted(maps.Keys(v.r.PostForm)) {
		secret := strings.Contains(name, "password") || strings.Contains(name, "cookie") || strings.Contains(name, "key")
		if text := v.text(name); strings.ContainsAny(text, " \n") && !secret {
			view.Typed = append(view.Typed, text)
		}
	}
	if failure := failurePage.show(v, view); failure != nil {
		status, words := v.explain(failure)
		http.Error(v.w, words, status)
	}
}

// here is the page that the visitor is on: for a form, the one that it was sent from.
func (v *visit) here() string {
	if v.r.Method != http.MethodPost {
		return v.r.URL.RequestURI()
	}
	if from, err := url.Parse(v.r.Referer()); err == nil && from.Path != v.r.URL.Path {
		return localPath(from.RequestURI())
	}
	return "/"
}
