package web

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/boards"
	"arbiter/internal/msg"
)

var statuses = map[msg.Code]int{
	msg.Invalid:     http.StatusUnprocessableEntity,
	msg.Malformed:   http.StatusBadRequest,
	msg.NotFound:    http.StatusNotFound,
	msg.Conflict:    http.StatusConflict,
	msg.SignedOut:   http.StatusUnauthorized,
	msg.Forbidden:   http.StatusForbidden,
	msg.TooLarge:    http.StatusRequestEntityTooLarge,
	msg.Throttled:   http.StatusTooManyRequests,
	msg.Full:        http.StatusInsufficientStorage,
	msg.Unavailable: http.StatusServiceUnavailable,
}

// explain returns the status and the words for an error. One with no words of
// its own goes to the log, as do the machine's failures, which only a GM may read.
func (v *visit) explain(err error) (int, string) {
	code, worded := msg.CodeOf(err)
	status, known := statuses[code]
	if !worded || !known {
		status = http.StatusInternalServerError
	}
	if status >= http.StatusInternalServerError {
		if !errors.Is(err, context.Canceled) {
			v.log.Error("page failed", "route", v.r.Pattern, "error", err)
		}
		if !worded || v.gm.Name == "" {
			err = msg.Err("web.failed")
		}
	}
	words := msg.Desk.Explain(err).In(v.lang)
	if errors.Is(err, forum.ErrUnreachable) {
		words += "\n" + boards.SchemeAdvice(cmp.Or(v.field("address"), v.field("link"))).In(v.lang)
	}
	return status, strings.TrimSpace(words)
}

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
