package markup

import (
	"fmt"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
)

// StrictAddress percent-encodes what browsers forgive in an address and e-readers do not.
func StrictAddress(address string) string {
	address = strings.ReplaceAll(address, joiner, "")
	path := 0
	switch u, err := url.Parse(address); {
	case err != nil:
	case strings.HasPrefix(u.Host, "["):
		path = strings.IndexByte(address, ']') + 1
	default:
		if host, err := idna.ToASCII(u.Hostname()); err == nil && host != u.Hostname() {
			u.Host = strings.Replace(u.Host, u.Hostname(), host, 1)
			address = u.String()
		}
	}
	var out strings.Builder
	fragment := strings.IndexByte(address, '#')
	for i := range len(address) {
		c := address[i]
		secondHash := c == '#' && i > fragment
		barePercent := c == '%' && (i+2 >= len(address) || !isHex(address[i+1]) || !isHex(address[i+2]))
		forbidden := c <= ' ' || c == 0x7f || strings.IndexByte("\"<>[\\]^`{|}", c) >= 0
		if secondHash || barePercent || forbidden && i >= path {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

func isHex(c byte) bool { return strings.IndexByte("0123456789abcdefABCDEF", c) >= 0 }
