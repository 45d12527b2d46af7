package forum

import (
	"arbiter/ingest/forum/internal/profile"
)

// Engines lists the values of Board.Engine.
func Engines() []string { return append(profile.Names(), profile.MybbRuAPI) }

// CheckSelector reports what is wrong with one entry of Board.Selectors.
func CheckSelector(name, selector string) error {
	_, err := profile.Selector(name, selector)
	return err
}

// PostURL returns the permalink of a post, given its topic's canonical address.
func PostURL(engine, topic, postID string) string { return profile.Permalink(engine, topic, postID) }
