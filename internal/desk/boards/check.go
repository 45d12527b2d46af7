package boards

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"arbiter/ingest/forum"
	"arbiter/internal/config"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// CheckSaved refuses settings that a board could not be read or posted in with.
func CheckSaved(b storage.Board) error {
	if _, err := CheckAddress(b.URL); err != nil {
		return err
	}
	if b.Timezone != "" {
		if _, err := config.ParseZone(b.Timezone); err != nil {
			return err
		}
	}
	switch _, unknown := htmlindex.Get(cmp.Or(b.Charset, "utf-8")); {
	case unknown != nil:
		return msg.Err("settings.bad-charset", "name", b.Charset)
	case b.Delay != nil && (*b.Delay < 0 || *b.Delay > config.LongestDelay):
		return msg.Err("settings.bad-delay", "n", int(config.LongestDelay.Seconds()))
	case b.MaxReply != 0 && b.MaxReply < config.ShortestReply:
		return msg.Err("settings.short-reply", "n", config.ShortestReply)
	case b.DiceMultiplier < 0:
		return msg.Err("sheets.too-low", "name", msg.T("settings.multiplier"), "n", 0)
	}
	return CheckEngine(b.URL, b.Engine, b.Selectors)
}

// CheckLogin refuses a password with no name, and publishing with no way to log in. What the config file gives counts.
func (s *Service) CheckLogin(b storage.Board, secret storage.Secret) error {
	file, _ := s.Config.Forum(b.URL)
	hasSecret := secret.Password+secret.Cookie != "" || cmp.Or(file.PasswordEnv, file.APIKeyEnv, file.CookieEnv) != ""
	switch {
	case secret.Password != "" && cmp.Or(file.Username, b.Username) == "":
		return msg.Err("settings.no-username")
	case b.Publish && file.Publish == nil && !hasSecret:
		return msg.Err("settings.no-login")
	}
	return nil
}

// checkSecret refuses a board whose secret is missing: read as a guest, its
// hidden text would seem to have been edited away.
func checkSecret(cfg config.Config, address string) error {
	file, _ := cfg.Forum(address)
	_, err := FileSecret(file)
	return err
}

// CheckConfig refuses a config that describes a board wrongly.
func CheckConfig(cfg config.Config) error {
	for _, f := range cfg.Forums {
		if err := CheckEngine(f.URL, f.Engine, f.Selectors); err != nil {
			return err
		}
	}
	return nil
}

// CheckEngine refuses an unknown engine, and selectors that cannot be used.
func CheckEngine(url, engine string, selectors map[string]string) error {
	if engine != "" && !slices.Contains(forum.Engines(), engine) {
		return msg.Err("desk.unknown-engine", "url", url, "engine", engine, "known", strings.Join(forum.Engines(), ", "))
	}
	for _, name := range slices.Sorted(maps.Keys(selectors)) {
		if err := forum.CheckSelector(name, selectors[name]); err != nil {
			return msg.Err("desk.bad-board", "url", url, "cause", err)
		}
	}
	return nil
}
