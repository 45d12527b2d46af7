package forum

import (
	"net/http"
	"sync"
)

// pageCache keeps the pages that came with an ETag, so that an unchanged one
// need not be sent again. Last-Modified is no use: forums set it to the present.
type pageCache struct {
	mu    sync.Mutex
	pages map[cacheKey]*response
	size  int
}

type cacheKey struct {
	visitor *session
	address string
}

const cacheSize = 4 << 20

// offer makes the request conditional if there is a page to fall back on, and returns that page.
func (c *pageCache) offer(s *session, req *http.Request) *response {
	c.mu.Lock()
	defer c.mu.Unlock()
	cached := c.pages[cacheKey{s, req.URL.String()}]
	if cached == nil || req.Method != http.MethodGet {
		return nil
	}
	req.Header.Set("If-None-Match", cached.header.Get("ETag"))
	return new(*cached)
}

func (c *pageCache) keep(s *session, req *http.Request, got *response) {
	if req.Method != http.MethodGet || got.status != http.StatusOK || got.header.Get("ETag") == "" || len(got.body) > cacheSize {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.size += len(got.body); c.size > cacheSize || c.pages == nil {
		c.pages, c.size = map[cacheKey]*response{}, len(got.body)
	}
	c.pages[cacheKey{s, req.URL.String()}] = got
}
