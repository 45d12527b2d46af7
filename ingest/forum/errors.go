package forum

import "arbiter/internal/msg"

// The ways that reading fails, for errors.Is. The errors returned carry the
// address and a remedy, in both languages.
var (
	ErrAddress       error = &msg.Error{Key: "forum.bad_address"}
	ErrUnreachable   error = &msg.Error{Key: "forum.unreachable"}
	ErrRobots        error = &msg.Error{Key: "forum.robots"}
	ErrThrottled     error = &msg.Error{Key: "forum.throttled"}
	ErrTooLarge      error = &msg.Error{Key: "forum.too_large"}
	ErrChallenge     error = &msg.Error{Key: "forum.challenge"}
	ErrLoginWall     error = &msg.Error{Key: "forum.login_wall"}
	ErrUnknownLayout error = &msg.Error{Key: "forum.unknown_layout"}
	ErrErrorPage     error = &msg.Error{Key: "forum.error_page"}
	ErrNoTopic       error = &msg.Error{Key: "forum.no_topic"}
	ErrLoginRefused  error = &msg.Error{Key: "forum.login_refused"}
	// ErrCaptcha means that a reply form is guarded against programs.
	ErrCaptcha error = &msg.Error{Key: "forum.captcha"}
	// ErrNoPage means that the topic has fewer pages than were asked for. It
	// comes with the page that the forum served in its place, if there was one.
	ErrNoPage error = &msg.Error{Key: "forum.no_page"}
)
