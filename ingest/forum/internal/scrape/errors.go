package scrape

import (
	"arbiter/internal/msg"
)

// The ways that reading fails, for errors.Is. Package forum exports and describes them.
var (
	ErrAddress       error = &msg.Error{Key: "forum.bad_address"}
	ErrUnreachable   error = &msg.Error{Key: "forum.unreachable"}
	ErrRobots        error = &msg.Error{Key: "forum.robots"}
	ErrThrottled     error = &msg.Error{Key: "forum.throttled"}
	ErrTooLarge      error = &msg.Error{Key: "forum.too_large"}
	ErrChallenge     error = &msg.Error{Key: "forum.challenge"}
	ErrLoginWall     error = &msg.Error{Key: "forum.login_wall"}
	ErrUnknownLayout error = &msg.Error{Key: "forum.unknown_layout"}
	ErrFrontPage     error = &msg.Error{Key: "forum.front_page"}
	ErrErrorPage     error = &msg.Error{Key: "forum.error_page"}
	ErrNoTopic       error = &msg.Error{Key: "forum.no_topic"}
	ErrLoginRefused  error = &msg.Error{Key: "forum.login_refused"}

	ErrCaptcha error = &msg.Error{Key: "forum.captcha"}
	ErrNoPage  error = &msg.Error{Key: "forum.no_page"}
)
