package daemon

import (
	"context"
	"time"

	"github.com/robfig/cron/v3"
)

const (
	// Timers stand still while a laptop sleeps, so the wall clock is looked at this often.
	glance = 10 * time.Second
	// A longer gap between two glances was a sleep.
	longestGap = 3 * glance
	// networkReturns is how long after waking a laptop has usually found its network again.
	networkReturns = 45 * time.Second
)

// alarm says by the wall clock when the forums are to be read: on the schedule, and on waking.
type alarm struct {
	schedule   cron.Schedule
	last, next time.Time
	// again is the time of the second read after waking, or zero.
	again time.Time
}

// rings is told the time at each glance.
func (a *alarm) rings(now time.Time) bool {
	now = now.Round(0) // drops the monotonic reading, which takes no account of sleep
	woke := !a.last.IsZero() && now.Sub(a.last) > longestGap
	scheduled := !a.next.IsZero() && !now.Before(a.next)
	second := !a.again.IsZero() && !now.Before(a.again)
	if setBack := now.Before(a.last); setBack || scheduled || a.next.IsZero() {
		a.next = a.schedule.Next(now)
	}
	if woke {
		a.again = now.Add(networkReturns)
	} else if second {
		a.again = time.Time{}
	}
	a.last = now
	return woke || scheduled || second
}

// keep calls ring whenever the alarm rings, until ctx ends.
func (a *alarm) keep(ctx context.Context, now func() time.Time, ring func()) {
	for {
		if a.rings(now()) {
			ring()
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(glance, a.next.Sub(a.last))):
		}
	}
}
