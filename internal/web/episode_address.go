package web

import "fmt"

// moveTopic follows an episode's topic to a new address.
func moveTopic(v *visit) error {
	moved, err := v.desk.Watch.MoveTopic(v.ctx, v.id(), v.field("topic"), v.field("address"))
	if err != nil {
		return v.refuse(err, showEpisodeSettings)
	}
	v.desk.Daemon.Poke()
	return v.done(fmt.Sprintf("/episodes/%d/settings", v.id()), moved.Text())
}
