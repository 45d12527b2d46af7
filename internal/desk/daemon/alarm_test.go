package daemon

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/robfig/cron/v3"
)

func TestTheAlarmRingsOnTheScheduleAndOnWaking(t *testing.T) {
	for name, c := range map[string]struct {
		schedule string
		// jump is how far the wall clock moves, unseen by timers, after 95 seconds.
		jump time.Duration
		want []string
	}{
		"awake":                {"*/2 * * * *", 0, []string{"00:02:00", "00:04:00"}},
		"asleep past its time": {"0 * * * *", 8 * time.Hour, []string{"08:01:40", "08:02:30"}},
		"a short nap":          {"0 12 * * *", 10 * time.Minute, []string{"00:11:40", "00:12:30"}},
		"the clock set back":   {"*/2 * * * *", -time.Hour, []string{"23:02:00", "23:04:00"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			schedule, err := cron.ParseStandard("CRON_TZ=UTC " + c.schedule)
			if err != nil {
				t.Fatal(err)
			}
			var unseen atomic.Int64
			now := func() time.Time { return time.Now().UTC().Add(time.Duration(unseen.Load())) }
			time.AfterFunc(95*time.Second, func() { unseen.Store(int64(c.jump)) })
			ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
			defer stop()
			var rang []string
			(&alarm{schedule: schedule}).keep(ctx, now, func() { rang = append(rang, now().Format(time.TimeOnly)) })
			if !slices.Equal(rang, c.want) {
				t.Errorf("%s: rang at %v, want %v", name, rang, c.want)
			}
		})
	}
}
