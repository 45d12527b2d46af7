package campaign

import (
	"context"

	"arbiter/adjudicate"
	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Version is earlier rules, with what the change that replaced them did.
type Version struct {
	storage.EarlierRules
	Name    msg.Text
	Changes []msg.Text
	// Broken is set if they no longer load.
	Broken bool
}

// versionsAtOnce is few, since each must be loaded to be compared.
const versionsAtOnce = 10

// Versions lists a campaign's earlier rules, the latest first: those before the version with the id after, or for 0 the latest.
// If there are more, the last id is returned as next.
func (s *Service) Versions(ctx context.Context, c storage.Campaign, after int64) (versions []Version, next int64, err error) {
	all, err := storage.Get(ctx, s.Store, func(tx *storage.Tx) ([]storage.EarlierRules, error) {
		if after > 0 {
			return tx.EarlierRules(c.ID, after, versionsAtOnce+2)
		}
		earlier, err := tx.EarlierRules(c.ID, 1<<62, versionsAtOnce+1)
		return append([]storage.EarlierRules{{Rules: c.Rules}}, earlier...), err
	})
	if err != nil || len(all) == 0 {
		return nil, 0, err
	}
	if len(all) > versionsAtOnce+1 {
		all, next = all[:versionsAtOnce+1], all[versionsAtOnce].ID
	}
	var later *adjudicate.Rulebook
	for i, earlier := range all {
		book, err := draft.LoadRulebook(earlier.Rules)
		v := Version{EarlierRules: earlier, Name: msg.Raw(earlier.Rules.Name), Broken: err != nil}
		if book != nil && !book.Describe().Name.IsZero() {
			v.Name = book.Describe().Name
		}
		if book != nil && later != nil {
			if v.Changes = book.ChangesTo(later); v.Changes == nil {
				v.Changes = []msg.Text{msg.T("versions.alike")}
			}
		}
		later = book
		if i > 0 {
			versions = append(versions, v)
		}
	}
	return versions, next, nil
}

// RestoreRules goes back to an earlier version, options and all. The rules that it replaces become a version in turn.
func RestoreRules(version int64) Edit {
	return func(c *change) error {
		found, err := c.tx.EarlierRules(c.ID, version, 1)
		if err != nil {
			return err
		}
		if len(found) == 0 || found[0].ID != version {
			return msg.Err("versions.none", "cause", storage.ErrNotFound)
		}
		c.Rules = found[0].Rules
		// A linked file that says otherwise would undo the restoring at the next look.
		if c.Rules.Path != "" {
			if text, _, err := readRules(c.Rules.Path); err != nil || text != c.Rules.Text {
				c.Rules.Path = ""
			}
		}
		return nil
	}
}
