package archive

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	_ "image/gif" // the kinds of picture that every reader shows
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"arbiter/internal/msg"
	"arbiter/render"
)

// Limits on the pictures of one archive.
const (
	maxPictureSize  = 5 << 20
	maxPicturesSize = 100 << 20
	maxPictures     = 2000
	maxPixels       = 50_000_000
	picturesTime    = 5 * time.Minute
	fetchesAtOnce   = 4
)

// wantedPicture is one use of a picture in a topic.
type wantedPicture struct{ address, topic string }

// gallery keeps fetched pictures in a temporary folder. Its zero value is ready to use.
type gallery struct {
	dir string
	// tried holds the zero picture for an address that failed.
	tried    map[string]render.Picture
	warnings []msg.Text

	mu    sync.Mutex
	total int64
}

func (g *gallery) close() error { return os.RemoveAll(g.dir) }

// fetch returns the pictures that could be saved, and notes a warning for each of the rest.
func (g *gallery) fetch(ctx context.Context, wanted []wantedPicture) (map[string]render.Picture, error) {
	var fresh []wantedPicture
	uses := map[string]int{}
	for _, w := range wanted {
		if _, tried := g.tried[w.address]; !tried && uses[w.address] == 0 {
			fresh = append(fresh, w)
		}
		uses[w.address]++
	}
	if err := g.fetchFresh(ctx, fresh); err != nil {
		return nil, err
	}
	saved := map[string]render.Picture{}
	for address, n := range uses {
		if p := g.tried[address]; p.Name != "" {
			p.Uses = n
			saved[address] = p
		}
	}
	return saved, nil
}

func (g *gallery) fetchFresh(ctx context.Context, fresh []wantedPicture) (err error) {
	if len(fresh) == 0 {
		return nil
	}
	if g.dir == "" {
		g.tried = map[string]render.Picture{}
		if g.dir, err = os.MkdirTemp("", "arbiter-pictures-"); err != nil {
			return err
		}
	}
	limited, cancel := context.WithTimeoutCause(ctx, picturesTime, msg.Err("archive.picture-late"))
	defer cancel()
	clients := map[string]*pictureClient{}
	pictures, failures := make([]render.Picture, len(fresh)), make([]error, len(fresh))
	var group errgroup.Group
	group.SetLimit(fetchesAtOnce)
	for i, w := range fresh {
		if len(g.tried)+i >= maxPictures {
			failures[i] = msg.Err("archive.picture-too-many", "n", maxPictures)
			continue
		}
		board := endpointOf(w.topic)
		if clients[board] == nil {
			clients[board] = newPictureClient(board)
			defer clients[board].CloseIdleConnections()
		}
		client := clients[board]
		group.Go(func() error {
			pictures[i], failures[i] = g.fetchOne(limited, client, w.address)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, w := range fresh {
		g.tried[w.address] = pictures[i]
		if failures[i] != nil {
			g.warnings = append(g.warnings, msg.T("archive.picture-missing", "url", w.address, "cause", failures[i]))
		}
	}
	return nil
}

func (g *gallery) fetchOne(ctx context.Context, client *pictureClient, address string) (render.Picture, error) {
	if err := g.reserve(0); err != nil {
		return render.Picture{}, err
	}
	data, err := client.get(ctx, address)
	if err != nil {
		return render.Picture{}, err
	}
	kind := pictureKind(data)
	if kind == "" {
		return render.Picture{}, msg.Err("archive.picture-no-picture")
	}
	if err := g.reserve(len(data)); err != nil {
		return render.Picture{}, err
	}
	name := fmt.Sprintf("%.8x.%s", sha256.Sum256([]byte(address)), kind)
	p := render.Picture{Name: name, File: filepath.Join(g.dir, name), MediaType: "image/" + kind, Size: int64(len(data))}
	if err := os.WriteFile(p.File, data, 0o600); err != nil {
		return render.Picture{}, err
	}
	return p, nil
}

// reserve fails for good once the pictures have outgrown their limit.
func (g *gallery) reserve(size int) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.total += int64(size)
	if g.total > maxPicturesSize {
		return msg.Err("archive.picture-no-room", "n", maxPicturesSize>>20)
	}
	return nil
}

// pictureKind goes by the bytes, whatever the server called them. SVG is none: it can hold scripts.
func pictureKind(data []byte) string {
	if http.DetectContentType(data) == "image/webp" {
		return "webp"
	}
	shape, kind, err := image.DecodeConfig(bytes.NewReader(data))
	if pixels := int64(shape.Width) * int64(shape.Height); err != nil || pixels == 0 || pixels > maxPixels {
		return ""
	}
	return kind
}
