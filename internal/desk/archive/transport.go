package archive

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"syscall"

	"arbiter/internal/desk/proxy"
)

// pictureRouter reaches the board as its pages are reached, and any other host only at a public address.
type pictureRouter struct {
	board                  string
	via                    proxy.Setting
	toBoard, plain, secure *http.Transport
	lookUp                 func(ctx context.Context, network, host string) ([]netip.Addr, error)
}

type dialer func(ctx context.Context, network, address string) (net.Conn, error)

func newPictureRouter(board string, via proxy.Setting) *pictureRouter {
	r := &pictureRouter{board: board, via: via, lookUp: net.DefaultResolver.LookupNetIP}
	r.toBoard = pictureTransport((&net.Dialer{Timeout: connectTime}).DialContext)
	r.toBoard.Proxy = via.For
	r.plain, r.secure = pictureTransport(r.publicDialer("http")), pictureTransport(r.publicDialer("https"))
	return r
}

func (r *pictureRouter) RoundTrip(request *http.Request) (*http.Response, error) {
	switch {
	case strings.EqualFold(endpointOf(request.URL.String()), r.board):
		return r.toBoard.RoundTrip(request)
	case request.URL.Scheme == "http":
		return r.plain.RoundTrip(request)
	}
	return r.secure.RoundTrip(request)
}

func (r *pictureRouter) CloseIdleConnections() {
	for _, transport := range []*http.Transport{r.toBoard, r.plain, r.secure} {
		transport.CloseIdleConnections()
	}
}

func pictureTransport(dial dialer) *http.Transport {
	// unreachable holds the first failure to connect to each host, so that a dead one costs one wait.
	var unreachable sync.Map
	return &http.Transport{ForceAttemptHTTP2: true, TLSHandshakeTimeout: connectTime, MaxConnsPerHost: 2, MaxResponseHeaderBytes: 64 << 10,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			if failure, failed := unreachable.Load(address); failed {
				return nil, failure.(error)
			}
			conn, err := dial(ctx, network, address)
			if err != nil && ctx.Err() == nil {
				unreachable.Store(address, err)
			}
			return conn, err
		}}
}

// publicDialer checks the address that a name resolved to, for every redirect too.
func (r *pictureRouter) publicDialer(scheme string) dialer {
	direct := net.Dialer{Timeout: connectTime, Control: func(_, resolved string, _ syscall.RawConn) error { return checkPublic(resolved) }}
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		via, err := r.via.For(&http.Request{URL: &url.URL{Scheme: scheme, Host: address}})
		switch {
		case err != nil:
			return nil, err
		case via == nil:
			return direct.DialContext(ctx, network, address)
		}
		return r.tunnel(ctx, via, address)
	}
}

// tunnel resolves the name here, and gives the proxy only an address that has been checked.
func (r *pictureRouter) tunnel(ctx context.Context, via *url.URL, address string) (conn net.Conn, err error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	ips, err := r.lookUp(ctx, "ip", host)
	for _, ip := range ips {
		resolved := net.JoinHostPort(ip.Unmap().String(), port)
		if err = checkPublic(resolved); err != nil {
			continue
		}
		if conn, err = proxy.Tunnel(ctx, via, resolved); err == nil {
			break
		}
	}
	return conn, err
}
