package inspect

import (
	"cmp"
	"context"
	"net/netip"
	"net/url"
	"os"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/desk/boards"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// ExamineConfig checks what loading the config cannot. It asks no forum and changes nothing.
func ExamineConfig(ctx context.Context, cfg config.Config) []forum.Finding {
	var found findings
	if cfg.Path == "" {
		found.add(forum.Fine, "doctor.no_config")
	} else {
		found.add(forum.Fine, "doctor.config", "file", cfg.Path)
	}
	found.checkDatabase(ctx, cfg.Database)
	for _, f := range cfg.Forums {
		before := len(found)
		found.checkBoard(f)
		if len(found) == before {
			found.add(forum.Fine, "doctor.board", "url", f.URL)
		}
	}
	return found
}

type findings []forum.Finding

func (f *findings) add(level forum.Level, key string, args ...any) {
	*f = append(*f, forum.Finding{Level: level, Text: msg.T(key, args...)})
}

func (f *findings) checkDatabase(ctx context.Context, path string) {
	// Only SQLite opens the file: closing it here would drop this process's locks.
	info, err := os.Stat(path)
	switch {
	case err == nil && info.Mode().IsRegular() && info.Mode().Perm()&0o200 != 0:
		if err := storage.Check(ctx, path); err != nil {
			*f = append(*f, forum.Finding{Level: forum.Failure, Text: msg.Explain(err)})
			return
		}
		f.add(forum.Fine, "doctor.database", "file", path)
	case os.IsNotExist(err):
		f.add(forum.Fine, "doctor.no_database", "file", path)
	default:
		f.add(forum.Failure, "doctor.bad_database", "file", path)
	}
}

func (f *findings) checkBoard(board config.Forum) {
	if err := boards.CheckEngine(board.URL, board.Engine, board.Selectors); err != nil {
		*f = append(*f, forum.Finding{Level: forum.Failure, Text: msg.Explain(err)})
	}
	if _, err := boards.FileSecret(board); err != nil {
		f.add(forum.Failure, "doctor.board_fault", "url", board.URL, "cause", err)
	}
	password := cmp.Or(board.PasswordEnv, board.APIKeyEnv)
	hasSecret := password != "" || board.CookieEnv != ""
	switch {
	case password != "" && board.Username == "":
		f.add(forum.Failure, "doctor.no_username", "url", board.URL)
	case board.Username != "" && !hasSecret:
		f.add(forum.Warning, "doctor.no_password", "url", board.URL)
	case board.Publish != nil && *board.Publish && !hasSecret:
		f.add(forum.Warning, "doctor.publish_as_guest", "url", board.URL)
	}
	if hasSecret && isPlainHTTP(board.URL) {
		f.add(forum.Warning, "doctor.plain_http", "url", board.URL)
	}
	lacksSelectors := board.Selectors["post"] == "" || board.Selectors["author"] == "" || board.Selectors["body"] == ""
	if board.Engine == "custom" && lacksSelectors {
		f.add(forum.Failure, "doctor.custom_needs", "url", board.URL)
	}
}

// isPlainHTTP reports whether what is sent to the address leaves this machine unencrypted.
func isPlainHTTP(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" || u.Hostname() == "localhost" {
		return false
	}
	ip, err := netip.ParseAddr(u.Hostname())
	return err != nil || !ip.IsLoopback()
}
