package msg

import (
	"cmp"
	"errors"
)

// Code is the kind of a failure, which is all that a front end needs to choose its answer.
type Code string

// Codes. An error that has none of its own has that of its cause.
const (
	Invalid     Code = "" // what was asked for cannot be done as it stands
	Malformed   Code = "malformed"
	NotFound    Code = "not-found"
	Conflict    Code = "conflict" // what the GM acted on has changed since they saw it
	SignedOut   Code = "signed-out"
	Forbidden   Code = "forbidden"
	TooLarge    Code = "too-large"
	Throttled   Code = "throttled"
	Full        Code = "full"
	Unavailable Code = "unavailable"
)

// Error is a failure that a person can act on: what, where, and how to fix it.
type Error struct {
	// Key names the message in the catalogue.
	Key  string
	Code Code
	// Cause is the first error among the arguments, if any.
	Cause error
	Text  Text
	// Episode, if set, is the one that stands in the way. The text names it, so it is not for a GM who may not see it.
	Episode int64
}

// About marks a refusal made by Err as naming an episode.
func About(episode int64, refusal error) error {
	if e, ok := errors.AsType[*Error](refusal); ok {
		e.Episode = episode
	}
	return refusal
}

// Err builds an Error from the catalogue; its arguments are those of T.
func Err(key string, args ...any) error {
	e := &Error{Key: key, Text: T(key, args...)}
	for _, arg := range args {
		if cause, ok := arg.(error); ok {
			e.Cause = cause
			break
		}
	}
	inherited, _ := CodeOf(e.Cause)
	e.Code = cmp.Or(catalogue()[key].Code, inherited)
	return e
}

func (e *Error) Error() string { return e.Text.In(EN) }

func (e *Error) Unwrap() error { return e.Cause }

// Is makes errors.Is match on the key, whatever the arguments.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.Key == e.Key
}

// Is reports whether err, or an error that it wraps, was built from key.
func Is(err error, key string) bool { return errors.Is(err, &Error{Key: key}) }

// CodeOf returns an error's code, and whether it has words for a person at all.
func CodeOf(err error) (code Code, worded bool) {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code, true
	}
	return Invalid, false
}

// Explain returns the words to show for err.
func Explain(err error) Text {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var lines []Text
		for _, part := range joined.Unwrap() {
			lines = append(lines, Explain(part))
		}
		return Join(lines, "\n")
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Text
	}
	return Raw(err.Error())
}

// Explain returns the words to show for err in this front end.
func (front FrontEnd) Explain(err error) Text { return front.Words(Explain(err)) }
