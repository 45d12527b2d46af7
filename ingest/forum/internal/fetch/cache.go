package fetch

import (
	"net/http"
	"sync"
)

// pageCache keeps the pages that came with an ETag, so that an unchanged one
// need not be sent again. Last-Modified is no use: forums set it to the present.
type pageCache struct {
	mu    sync.Mutex
	pages map[cacheKey]*Response
	size  int
}

type cacheKey struct {
	visitor *Session
	address string
}

const cacheSize = 4 << 20

// offer makes the request conditional if there is a page to fall back on, and returns that page.
func (c *pageCache) offer(s *Session, req *http.Request) *Response {
	c.mu.Lock()
	defer c.mu.Unlock()
	cached := c.pages[cacheKey{s, req.URL.String()}]
	if cached == nil || req.Method != http.MethodGet {
		return nil
	}
	req.Header.Set("If-None-Match", cached.Header.Get("ETag"))
	return new(*cached)
}

func (c *pageCache) keep(s *Session, req *http.Request, got *Response) {
	if req.Method != http.MethodGet || got.Status != http.StatusOK || got.Header.Get("ETag") == "" || len(got.Body) > cacheSize {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.size += len(got.Body)
	if c.size > cacheSize || c.pages == nil {
		c.pages, c.size = map[cacheKey]*Response{}, len(got.Body)
	}
	c.pages[cacheKey{s, req.URL.String()}] = got
}
