package archive

import (
	"bytes"
	"cmp"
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
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"arbiter/internal/desk/proxy"
	"arbiter/internal/msg"
	"arbiter/render"
)

// Limits on the pictures and attachments of one archive.
const (
	maxPictureSize  = 5 << 20
	maxFileSize     = 25 << 20
	maxPicturesSize = 100 << 20
	maxPictures     = 2000
	maxPixels       = 50_000_000
	picturesTime    = 5 * time.Minute
	fetchesAtOnce   = 4
)

// wantedPicture is one use of a picture or an attached file in a topic.
type wantedPicture struct {
	address, topic string
	// name is set for an attachment, and thumbnail if the post shows a smaller picture of it.
	name, thumbnail string
}

// signer adds the login of a topic's board to a transport.
type signer func(ctx context.Context, topic string, next http.RoundTripper) http.RoundTripper

// gallery keeps fetched pictures in a temporary folder. Its zero value is ready to use.
type gallery struct {
	dir  string
	sign signer
	via  proxy.Setting
	// tried holds the zero picture for an address that failed.
	tried    map[string]render.Picture
	warnings []msg.Text

	mu    sync.Mutex
	total int64
}

func (g *gallery) close() error { return os.RemoveAll(g.dir) }

// fetch returns the pictures that could be saved, and notes a warning for each of the rest.
func (g *gallery) fetch(ctx context.Context, wanted []wantedPicture) (map[string]render.Picture, error) {
	limited, cancel := context.WithTimeoutCause(ctx, picturesTime, msg.Err("archive.picture-late"))
	defer cancel()
	if err := cmp.Or(g.fetchFresh(limited, wanted), ctx.Err()); err != nil {
		return nil, err
	}
	var thumbnails []wantedPicture
	for _, w := range wanted {
		if w.thumbnail != "" && g.tried[w.address].Name == "" {
			thumbnails = append(thumbnails, wantedPicture{address: w.thumbnail, topic: w.topic})
		}
	}
	if err := cmp.Or(g.fetchFresh(limited, thumbnails), ctx.Err()); err != nil {
		return nil, err
	}
	uses := map[string]int{}
	for _, w := range slices.Concat(wanted, thumbnails) {
		uses[w.address]++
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

// untried lists each new address once, as an attachment if any post has it as one.
func (g *gallery) untried(wanted []wantedPicture) (fresh []wantedPicture) {
	places := map[string]int{}
	for _, w := range wanted {
		_, tried := g.tried[w.address]
		if at, listed := places[w.address]; listed && fresh[at].name == "" {
			fresh[at] = w
		} else if !listed && !tried {
			places[w.address], fresh = len(fresh), append(fresh, w)
		}
	}
	return fresh
}

func (g *gallery) fetchFresh(ctx context.Context, wanted []wantedPicture) (err error) {
	fresh := g.untried(wanted)
	if len(fresh) == 0 {
		return nil
	}
	if g.dir == "" {
		g.tried = map[string]render.Picture{}
		if g.dir, err = os.MkdirTemp("", "arbiter-pictures-"); err != nil {
			return err
		}
	}
	clients, members := map[string]*pictureClient{}, map[string]*pictureClient{}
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
			clients[board] = newPictureClient(board, g.via)
			defer clients[board].CloseIdleConnections()
		}
		client := clients[board]
		if w.name != "" {
			if members[w.topic] == nil {
				members[w.topic] = g.asMember(ctx, client, w.topic)
			}
			client = members[w.topic]
		}
		group.Go(func() error {
			pictures[i], failures[i] = g.fetchOne(ctx, client, w)
			return nil
		})
	}
	_ = group.Wait() // each failure has its own place
	for i, w := range fresh {
		g.tried[w.address] = pictures[i]
		if failures[i] != nil && w.name != "" {
			g.warnings = append(g.warnings, msg.T("attachment.missing", "name", w.name, "url", w.address, "cause", failures[i]))
		} else if failures[i] != nil {
			g.warnings = append(g.warnings, msg.T("archive.picture-missing", "url", w.address, "cause", failures[i]))
		}
	}
	return nil
}

// asMember returns a client with the same guards, for the files that a board shows only to its members.
func (g *gallery) asMember(ctx context.Context, guest *pictureClient, topic string) *pictureClient {
	member := &pictureClient{Client: guest.Client}
	member.Timeout = fileTime
	if g.sign != nil {
		member.Transport = g.sign(ctx, topic, guest.Transport)
	}
	return member
}

var fileEnding = regexp.MustCompile(`\.[A-Za-z0-9]{1,8}$`)

func (g *gallery) fetchOne(ctx context.Context, client *pictureClient, w wantedPicture) (render.Picture, error) {
	if err := g.reserve(0); err != nil {
		return render.Picture{}, err
	}
	limit := int64(maxPictureSize)
	if w.name != "" {
		limit = maxFileSize
	}
	data, offered, err := client.get(ctx, w.address, limit)
	if err != nil {
		return render.Picture{}, err
	}
	p := render.Picture{Name: fmt.Sprintf("%.8x", sha256.Sum256([]byte(w.address))), Size: int64(len(data))}
	switch kind := pictureKind(data); {
	case kind != "":
		p.Name, p.MediaType = p.Name+"."+kind, "image/"+kind
	case w.name == "":
		return render.Picture{}, msg.Err("archive.picture-no-picture")
	case !offered && strings.HasPrefix(http.DetectContentType(data), "text/html"):
		return render.Picture{}, msg.Err("attachment.page")
	default:
		p.Name, p.MediaType = p.Name+cmp.Or(fileEnding.FindString(w.name), ".bin"), "application/octet-stream"
	}
	if err := g.reserve(len(data)); err != nil {
		return render.Picture{}, err
	}
	p.File = filepath.Join(g.dir, p.Name)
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
