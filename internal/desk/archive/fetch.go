package archive

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/idna"

	"arbiter/internal/desk/proxy"
	"arbiter/internal/msg"
)

const (
	connectTime  = 10 * time.Second
	pictureTime  = 30 * time.Second
	fileTime     = 2 * time.Minute
	maxRedirects = 5
)

// pictureClient fetches addresses that strangers wrote. It has no cookies, and
// reaches nothing private but the board itself, whether or not there is a proxy.
type pictureClient struct {
	http.Client
}

// newPictureClient takes the board's host and port.
func newPictureClient(board string, via proxy.Setting) *pictureClient {
	c := &pictureClient{}
	c.Timeout = pictureTime
	c.Transport = newPictureRouter(board, via)
	c.CheckRedirect = func(next *http.Request, before []*http.Request) error {
		next.Header.Del("Referer")
		if len(before) > maxRedirects {
			return msg.Err("archive.picture-redirects")
		}
		return nil
	}
	return c
}

// endpointOf returns an address's host and port as they are dialled.
func endpointOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	host, port := u.Hostname(), "443"
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii
	}
	if u.Scheme == "http" {
		port = "80"
	}
	return net.JoinHostPort(host, cmp.Or(u.Port(), port))
}

// special are the ranges, beyond those that netip knows, that are not the open
// internet, or that wrap an IPv4 address which could be anything.
var special = convert(strings.Fields(`0.0.0.0/8 100.64.0.0/10 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15
	198.51.100.0/24 203.0.113.0/24 240.0.0.0/4 2001::/23 2001:db8::/32 2002::/16`), netip.MustParsePrefix)

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	translated = netip.MustParsePrefix("64:ff9b::/96")
)

// checkPublic takes an IP address with a port.
func checkPublic(resolved string) error {
	endpoint, err := netip.ParseAddrPort(resolved)
	ip := endpoint.Addr().WithZone("").Unmap()
	if translated.Contains(ip) { // how a network with only IPv6 reaches IPv4
		whole := ip.As16()
		ip = netip.AddrFrom4([4]byte(whole[12:]))
	}
	isOpen := ip.IsGlobalUnicast() && !ip.IsPrivate() && (ip.Is4() || globalIPv6.Contains(ip))
	if err != nil || !isOpen || slices.ContainsFunc(special, func(p netip.Prefix) bool { return p.Contains(ip) }) {
		return msg.Err("archive.picture-private")
	}
	return nil
}

// get returns up to limit bytes, and whether the server offered them as a file to save.
func (c *pictureClient) get(ctx context.Context, address string, limit int64) (data []byte, offered bool, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, false, err
	}
	request.Header.Set("User-Agent", "Arbiter/1.0 (saving a forum game's pictures for its archive)")
	request.Header.Set("Accept", "image/png, image/jpeg, image/gif, image/*;q=0.5, */*;q=0.1")
	response, err := c.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // without the address, which the warning has
	}
	if err != nil {
		return nil, false, cmp.Or(context.Cause(ctx), err)
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	if response.StatusCode != http.StatusOK {
		return nil, false, msg.Err("archive.picture-status", "status", response.StatusCode)
	}
	tooLarge := msg.Err("attachment.too-large", "n", int(limit>>20))
	if response.ContentLength > limit {
		return nil, false, tooLarge
	}
	data, err = io.ReadAll(io.LimitReader(response.Body, limit+1))
	if int64(len(data)) > limit {
		return nil, false, tooLarge
	}
	return data, response.Header.Get("Content-Disposition") != "", err
}
