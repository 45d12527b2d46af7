// Package desk wires Arbiter's workflows to one database. Each workflow is a
// package below it, and the command line and the web pages are thin callers of them.
package desk

import (
	"log/slog"
	"time"

	"arbiter/internal/config"
	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/backup"
	"arbiter/internal/desk/bin"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/daemon"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/episode"
	"arbiter/internal/desk/kit"
	"arbiter/internal/desk/login"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/notify"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/people"
	"arbiter/internal/desk/players"
	"arbiter/internal/desk/publish"
	"arbiter/internal/desk/queue"
	"arbiter/internal/desk/review"
	"arbiter/internal/desk/search"
	"arbiter/internal/desk/watch"
	"arbiter/storage"
)

// Desk is one database with its workflows. It is safe for concurrent use.
type Desk struct {
	Store  *storage.Store
	Config config.Config
	// Log takes what happens unattended. It discards everything until LogTo.
	Log *slog.Logger

	Bin        *bin.Service
	Boards     *boards.Service
	Campaigns  *campaign.Service
	Episodes   *episode.Service
	Watch      *watch.Service
	Pass       *pass.Service
	Queue      *queue.Service
	Drafts     *draft.Service
	Reviews    *review.Service
	Moderation *moderate.Service
	Replies    *publish.Service
	Archives   *archive.Service
	Search     *search.Service
	People     *people.Service
	Players    *players.Service
	Kits       *kit.Service
	Webhook    *notify.Service
	Logins     *login.Service
	Backups    *backup.Service
	Daemon     *daemon.Service
}

// New returns the desk for an open database, unless the config describes a board wrongly.
func New(store *storage.Store, cfg config.Config) (*Desk, error) {
	if err := boards.CheckConfig(cfg); err != nil {
		return nil, err
	}
	return Offline(store, cfg), nil
}

// Now is the time by the database's clock.
func (d *Desk) Now() time.Time { return d.Store.Now() }

// Offline is New for work that reads no forum, and so can go on while a board's settings are wrong.
func Offline(store *storage.Store, settings config.Config) *Desk {
	d := &Desk{Store: store, Config: settings, Log: slog.New(slog.DiscardHandler)}
	cfg := &d.Config

	d.Drafts = draft.New(store)
	d.Moderation = moderate.New(store, d.Drafts)
	d.Logins = login.New(store)
	d.Boards = &boards.Service{Store: store, Config: cfg}
	d.Drafts.Selectors, d.Drafts.Zones = d.Boards.SelectorsIn, d.Boards.ZoneIn
	d.Webhook = &notify.Service{Store: store, Config: cfg}
	d.Backups = &backup.Service{Store: store, Config: cfg, Log: d.Log}
	d.Search = &search.Service{Store: store}
	d.Players = &players.Service{Store: store, Drafts: d.Drafts}
	d.Kits = &kit.Service{Store: store, Drafts: d.Drafts}
	d.Campaigns = &campaign.Service{Store: store, Drafts: d.Drafts}
	d.Bin = &bin.Service{Store: store, Drafts: d.Drafts}
	d.Queue = &queue.Service{Store: store, Moderation: d.Moderation, Zones: d.Boards.ZoneIn}
	d.Drafts.Refreshed = d.Queue.Keep
	d.People = &people.Service{Store: store, Drafts: d.Drafts, Moderation: d.Moderation, Boards: d.Boards}
	d.Watch = &watch.Service{Store: store, Config: cfg, Boards: d.Boards}
	d.Archives = &archive.Service{Store: store, Config: cfg, Drafts: d.Drafts, Boards: d.Boards}
	d.Episodes = &episode.Service{Store: store, Drafts: d.Drafts, Archives: d.Archives}
	d.Reviews = &review.Service{Store: store, Drafts: d.Drafts, Moderation: d.Moderation, Boards: d.Boards}
	d.Pass = &pass.Service{
		Store: store, Config: cfg, Log: d.Log, Boards: d.Boards, Campaigns: d.Campaigns, Drafts: d.Drafts, Webhook: d.Webhook,
	}
	d.Daemon = daemon.New(d.Pass, d.Backups)
	d.Replies = &publish.Service{Store: store, Drafts: d.Drafts, Boards: d.Boards, Poke: d.Daemon.Poke}
	return d
}

// LogTo sends the log of every workflow to a handler. Call it before any work begins.
func (d *Desk) LogTo(handler slog.Handler) { *d.Log = *slog.New(handler) }

// Database returns the path of the database's file.
func (d *Desk) Database() string { return d.Store.Path() }
