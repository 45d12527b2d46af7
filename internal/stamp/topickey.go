package stamp

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
)

var plainID = regexp.MustCompile(`^[0-9A-Za-z]+$`)

// TopicKey is how a label names an episode's later topic. It follows from what the forum shows, so that a player can check it.
func TopicKey(forumID, url string) string {
	if plainID.MatchString(forumID) {
		return forumID
	}
	sum := sha256.Sum256([]byte(url))
	return hex.EncodeToString(sum[:4])
}
