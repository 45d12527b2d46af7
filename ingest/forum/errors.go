package forum

import "arbiter/ingest/forum/internal/scrape"

// The ways that reading fails, for errors.Is. The errors returned carry the
// address and a remedy, in both languages.
var (
	ErrAddress       = scrape.ErrAddress
	ErrUnreachable   = scrape.ErrUnreachable
	ErrRobots        = scrape.ErrRobots
	ErrThrottled     = scrape.ErrThrottled
	ErrTooLarge      = scrape.ErrTooLarge
	ErrChallenge     = scrape.ErrChallenge
	ErrLoginWall     = scrape.ErrLoginWall
	ErrUnknownLayout = scrape.ErrUnknownLayout
	ErrErrorPage     = scrape.ErrErrorPage
	ErrNoTopic       = scrape.ErrNoTopic
	ErrLoginRefused  = scrape.ErrLoginRefused
	// ErrCaptcha means that a reply form is guarded against programs.
	ErrCaptcha = scrape.ErrCaptcha
	// ErrNoPage means that the topic has fewer pages than were asked for. It
	// comes with the page that the forum served in its place, if there was one.
	ErrNoPage = scrape.ErrNoPage
)
