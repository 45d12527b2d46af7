package boards

import (
	"cmp"
	"reflect"
	"slices"

	"arbiter/internal/config"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Carried returns what to save at a new root so that it is read and posted in as the address was.
// What the root has of its own stays. What the config file sets for the address alone is copied.
func (s Saved) Carried(address, root string) (storage.Board, storage.Secret) {
	if !s.fileStaysBehind(address, root) {
		s.file = config.Config{}
	}
	old := s.At(address)
	known, _ := s.roots.Forum(root)
	b, secret := s.settings[known.URL], s.secrets[known.URL]
	b.URL, b.Publish, b.Delay = root, b.Publish || old.Publish, cmp.Or(b.Delay, old.Delay)
	b.Engine, b.Charset = cmp.Or(b.Engine, old.Engine), cmp.Or(b.Charset, old.Charset)
	b.MaxReply, b.DiceMultiplier = cmp.Or(b.MaxReply, old.MaxReply), cmp.Or(b.DiceMultiplier, old.DiceMultiplier)
	if b.Timezone == "" && old.Zone != nil {
		b.Timezone = old.Zone.String()
	}
	if b.Selectors == nil {
		b.Selectors = old.Selectors
	}
	if secret == (storage.Secret{}) {
		b.Username, secret = cmp.Or(old.Username, b.Username), storage.Secret{Password: old.Password, Cookie: old.Cookie}
	}
	return b, secret
}

// fileStaysBehind reports whether the config file has a table for the address that does not apply at the root.
func (s Saved) fileStaysBehind(address, root string) bool {
	old, ok := s.file.Forum(address)
	return ok && !config.Covers(old.URL, root)
}

// Carry saves at a new root the settings of an address's board. Those saved at the old root are
// forgotten, with their password, unless one of the addresses that are left still needs them.
func (s *Service) Carry(tx *storage.Tx, address, root string, left []string) error {
	saved, err := s.SavedIn(tx)
	if err != nil {
		return err
	}
	b, secret := saved.Carried(address, root)
	if reflect.DeepEqual(b, storage.Board{URL: root}) && secret == (storage.Secret{}) {
		return nil
	}
	if err := cmp.Or(tx.SaveBoard(b), s.Store.SaveSecret(root, secret)); err != nil {
		return err
	}
	old, _ := saved.roots.Forum(address)
	needed := slices.ContainsFunc(left, func(address string) bool { return config.Covers(old.URL, address) })
	for _, f := range saved.roots.Forums {
		if f.URL != root && (SameRoot(f.URL, root) || f.URL == old.URL && !needed) {
			if err := cmp.Or(tx.RemoveBoard(f.URL), s.Store.SaveSecret(f.URL, storage.Secret{})); err != nil {
				return err
			}
		}
	}
	return nil
}

// Losses says what the GM has to do, now that a topic at an address under the earlier settings is at a new root.
func (s Saved) Losses(earlier Saved, address, root string) (notes []msg.Text) {
	was, now := earlier.At(address), s.At(root)
	file, _ := earlier.file.Forum(address)
	hadLogin := was.HasLogin() || cmp.Or(file.PasswordEnv, file.APIKeyEnv, file.CookieEnv) != ""
	_, carried := s.settings[root]
	if hadLogin && !now.HasLogin() {
		notes = append(notes, msg.T("watch.moved-no-login", "root", root))
	} else if carried && earlier.fileStaysBehind(address, root) {
		notes = append(notes, msg.T("watch.moved-file", "old", file.URL, "root", root))
	}
	if was.Publish && !now.Publish {
		notes = append(notes, msg.T("watch.moved-no-posting", "root", root))
	}
	return notes
}
