package battle

import (
	"math"
	"slices"

	"arbiter/adjudicate/internal/battlefield"
)

// joinStep returns the place in a unit's order of its step to join a friend, or -1.
func joinStep(u *battlefield.Unit) int {
	return slices.IndexFunc(u.Order.Steps, func(s battlefield.Step) bool {
		return s.Move == battlefield.Join && s.Target != nil && s.Target != u && s.Target.Side == u.Side
	})
}

// findHosts notes whom each unit is to join. Of two that are told to join each other, the first in the cast receives the other.
func (f planner) findHosts() {
	for _, u := range f.Units {
		i := joinStep(u)
		if i < 0 {
			continue
		}
		host := u.Order.Steps[i].Target
		switch back := joinStep(host); {
		case back >= 0 && host.Order.Steps[back].Target == u:
			u.Order.Steps = slices.Clone(u.Order.Steps)
			u.Order.Steps[i] = battlefield.Step{Move: battlefield.March, Sector: u.Order.Steps[i].Sector}
		case host.TypeID == u.TypeID:
			u.Plan.Host = host
		}
	}
}

// merge makes one unit of those that were to join and have ended the round together.
func (b *fight) merge() {
	for _, u := range b.active {
		if u.Plan.Host == nil || u.left == 0 {
			continue
		}
		host := b.force(u.Plan.Host).successor()
		if host == u || host.left == 0 || host.at != u.at {
			continue
		}
		u.unseen = u.unseen && host.unseen
		host.unseen = u.unseen
		u.note("fight.joins", battlefield.Nowhere, "unit", host.Name)
		host.note("fight.receives", battlefield.Nowhere, "unit", u.Name, "strength", u.size(), "total", host.size()+u.size())
		host.absorb(u)
	}
}

// absorb takes in a friend. Each value becomes the mean of the two, by their strengths.
func (u *force) absorb(friend *force) {
	mean := func(own, other int) int {
		return int(math.Round(float64(own*u.size()+other*friend.size()) / float64(u.size()+friend.size())))
	}
	u.spirit, u.skill = mean(u.spirit, friend.spirit), mean(u.skill, friend.skill)
	u.trenches, u.wants = mean(u.trenches, friend.trenches), mean(u.wants, friend.wants)
	u.gained += friend.size()
	friend.gained, friend.into = -friend.left, u
}

// size is the unit's strength with what joining has brought or taken.
func (u *force) size() int { return u.left + u.gained }

// successor is the unit that this one now belongs to: itself, unless it has joined another.
func (u *force) successor() *force {
	for u.into != nil {
		u = u.into
	}
	return u
}
