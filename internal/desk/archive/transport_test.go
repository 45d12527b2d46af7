package archive

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"testing"

	"arbiter/internal/config"
	"arbiter/internal/desk/proxy"
	"arbiter/internal/msg"
)

// standInProxy speaks HTTP or SOCKS5. It connects to nothing: it notes where it was asked to, and answers as a web server itself.
func standInProxy(t *testing.T) (address string, asked chan string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	asked = make(chan string, 10)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			in := bufio.NewReader(conn)
			if first, _ := in.Peek(1); slices.Equal(first, []byte{5}) {
				_, _ = in.Discard(3)
				fmt.Fprint(conn, "\x05\x00")
				var wish [10]byte
				_, _ = io.ReadFull(in, wish[:])
				asked <- fmt.Sprintf("%s:%d", net.IP(wish[4:8]), wish[9])
				fmt.Fprint(conn, "\x05\x00\x00\x01\x00\x00\x00\x00\x00\x00")
			}
			request, err := http.ReadRequest(in)
			if err == nil && request.Method == http.MethodConnect {
				asked <- request.Host
				fmt.Fprint(conn, "HTTP/1.1 200 OK\r\n\r\n")
				request, err = http.ReadRequest(in)
			}
			if err == nil {
				fmt.Fprint(conn, "HTTP/1.0 200 OK\r\n\r\n", request.Host)
			}
			_ = conn.Close()
		}
	}()
	return listener.Addr().String(), asked
}

func TestAProxyIsGivenOnlyAPicturesCheckedAddress(t *testing.T) {
	t.Setenv("NO_PROXY", "elsewhere.test")
	const public = "93.184.215.14"
	names := map[string]string{"pictures.test": public, "inside.test": "127.0.0.1"}
	for _, scheme := range []string{"http", "socks5"} {
		address, asked := standInProxy(t)
		client := newPictureClient("board.test:80", proxy.Setting{File: config.Proxy{URL: scheme + "://" + address}})
		client.Transport.(*pictureRouter).lookUp = func(_ context.Context, _, host string) ([]netip.Addr, error) {
			return []netip.Addr{netip.MustParseAddr(names[host])}, nil
		}
		for _, private := range []string{"http://inside.test/a.png", "https://inside.test/a.png", "http://" + address + "/a.png"} {
			if _, _, err := client.get(t.Context(), private, 100); !msg.Is(err, "archive.picture-private") || len(asked) > 0 {
				t.Fatalf("%s: %s gave %v, and the proxy was asked %d times", scheme, private, err, len(asked))
			}
		}
		data, _, err := client.get(t.Context(), "http://pictures.test/a.png", 100)
		if err != nil || string(data) != "pictures.test" {
			t.Fatalf("%s: got %q, %v", scheme, data, err)
		}
		if got := <-asked; got != public+":80" {
			t.Errorf("%s: the proxy was asked for %s", scheme, got)
		}
		if scheme == "http" {
			if data, _, err := client.get(t.Context(), "http://board.test/a.png", 100); string(data) != "board.test" {
				t.Errorf("the board's own picture: %q, %v", data, err)
			}
		}
	}
}
