package web

import "fmt"

// confirmDeleted takes the GM's word that the posts which vanished from a topic are deleted.
func confirmDeleted(v *visit) error {
	said, err := v.desk.Pass.ConfirmDeleted(v.ctx, v.id(), v.field("topic"))
	if err != nil {
		return err
	}
	v.desk.Daemon.Poke()
	return v.done(fmt.Sprintf("/episodes/%d", v.id()), said)
}
