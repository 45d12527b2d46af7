package access

import (
	"slices"

	"arbiter/internal/msg"
	"arbiter/storage"
)

// CheckDesk refuses logins that would leave the desk with no GM who is free of limits, or an episode with none who sees it.
func CheckDesk(tx *storage.Tx) error {
	logins, err := tx.Logins()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(logins, func(l storage.Login) bool { return l.Campaigns == nil }) {
		return msg.Err("roles.last-unlimited")
	}
	played, err := PlayedEpisodes(tx, logins)
	for _, e := range played {
		if isSealed(e.Episode) && len(e.Logins) == 0 {
			return msg.Err("roles.nobody-sees", "episode", e.Name())
		}
	}
	return err
}

// CheckSeen refuses an episode that no login would see, and so none could open again.
func CheckSeen(tx *storage.Tx, e storage.Episode) error {
	logins, err := tx.Logins()
	if err != nil || len(logins) == 0 || !isSealed(e) {
		return err
	}
	roles, err := rolesAmong(tx, logins, storage.Campaign{ID: e.Campaign}, e)
	if err == nil && len(roles.Logins) == 0 {
		return msg.Err("roles.nobody-sees", "episode", e.Name())
	}
	return err
}

// isSealed reports whether an episode is kept from the GMs who play in it.
func isSealed(e storage.Episode) bool { return e.Closed.IsZero() || !e.Settings.Unsealed }
