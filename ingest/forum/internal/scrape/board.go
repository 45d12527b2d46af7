package scrape

import "time"

// Board is what the GM has set for one forum. Every field is optional but URL.
type Board struct {
	// URL is the board's root. The settings apply to the addresses under it.
	URL string
	// Zone is the time zone of the dates on its pages. If nil, it is worked out from the page.
	Zone *time.Location
	// Delay is the pause between requests. If nil, it is two seconds, or none on loopback.
	Delay *time.Duration
	// Engine is one of Engines. If empty, it is recognised from the page.
	Engine string
	// Charset is used for pages that are not valid UTF-8, whatever they declare.
	Charset string
	// Selectors replace those of the engine's profile, by name.
	Selectors map[string]string
	// DiceMultiplier is what the board's [dice=…] script multiplies faces by, if not a usual number.
	DiceMultiplier int

	Username string
	// Password is the account's password, or for Discourse its API key.
	Password string
	// Cookie is a Cookie header copied from a browser that is logged in.
	Cookie string
	// Publish allows Arbiter to post approved replies.
	Publish bool
}
