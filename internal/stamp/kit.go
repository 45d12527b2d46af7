package stamp

import "strings"

// Kit ends each post of the players' kit, so that it is not taken for the GM's answer to a round.
const Kit = "‹Arbiter kit›"

// HasKit reports whether a post's own text bears that stamp.
func HasKit(text string) bool {
	return strings.Contains(squeeze(strings.Map(visible, text)), squeeze(Kit))
}
