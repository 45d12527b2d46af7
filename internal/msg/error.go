package msg

import "errors"

// Error is a failure that a person can act on: what, where, and how to fix it.
type Error struct {
	Key  string
	Text Text
	// Cause is the first error among the arguments, if any.
	Cause error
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

// Explain returns the words to show a person for err.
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
