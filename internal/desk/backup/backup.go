// Package backup copies the database on a schedule, and restores it.
package backup

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"arbiter/internal/config"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const (
	// Timers stand still while a laptop sleeps, so the wall clock is looked at this often.
	backupGlance = time.Minute
	backupRetry  = 15 * time.Minute
	backupTime   = "2006-01-02-150405"
)

// Service makes the scheduled copies of one database.
type Service struct {
	Store  *storage.Store
	Config *config.Config
	Log    *slog.Logger
}

// Keep copies the database whenever a scheduled time has passed since the last copy,
// until ctx ends. report is told how each look at the clock went.
func (s *Service) Keep(ctx context.Context, schedule cron.Schedule, report func(error)) {
	for {
		s.clearTrays()
		err := s.RunIfDue(ctx, schedule, time.Now())
		if ctx.Err() != nil {
			return
		}
		report(err)
		pause := backupGlance
		if err != nil {
			pause = backupRetry
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(pause, time.Until(schedule.Next(time.Now())))):
		}
	}
}

// RunIfDue makes a copy if one is due at that time, and removes those too old to keep.
func (s *Service) RunIfDue(ctx context.Context, schedule cron.Schedule, now time.Time) error {
	campaigns, err := storage.Get(ctx, s.Store, (*storage.Tx).Campaigns)
	if err != nil || len(campaigns) == 0 {
		return err
	}
	series := s.backupSeries(campaigns)
	made, leftovers := series.list(now)
	if len(made) > 0 && schedule.Next(made[len(made)-1].In(now.Location())).After(now) {
		return nil
	}
	var stuck []error
	for _, path := range leftovers {
		stuck = append(stuck, os.Remove(path))
	}
	if err := s.Store.Backup(ctx, series.path(now)); err != nil {
		return err
	}
	s.Log.Info("backup made", "path", series.path(now))
	for _, old := range made[:max(0, len(made)+1-s.Config.Backup.Keep)] {
		stuck = append(stuck, os.Remove(series.path(old)))
	}
	if err := errors.Join(stuck...); err != nil {
		return msg.Err("storage.prune-failed", "cause", err)
	}
	return nil
}

// backupSeries is the scheduled copies of one database: each is named prefix, time, suffix.
type backupSeries struct{ dir, prefix, suffix string }

// backupSeries tells this database by the time of its first campaign, so that one
// begun anew after a loss never rotates away the copies of the lost one.
func (s *Service) backupSeries(campaigns []storage.Campaign) backupSeries {
	first := slices.MinFunc(campaigns, func(a, b storage.Campaign) int { return int(a.ID - b.ID) })
	name := filepath.Base(s.Store.Path())
	return backupSeries{
		dir:    s.Config.Backup.Dir,
		prefix: strings.TrimSuffix(name, filepath.Ext(name)) + "-",
		suffix: "-" + strconv.FormatInt(first.Created.Unix(), 36) + ".db",
	}
}

func (s backupSeries) path(at time.Time) string {
	return filepath.Join(s.dir, s.prefix+at.UTC().Format(backupTime)+s.suffix)
}

// list returns the times of the copies, oldest first, and the files of copies that
// a crash cut short. Those from a clock that ran ahead wait until their time.
func (s backupSeries) list(now time.Time) (made []time.Time, leftovers []string) {
	files, _ := os.ReadDir(s.dir) // writing the copy reports a folder that cannot be used
	for _, file := range files {
		rest, ours := strings.CutPrefix(file.Name(), s.prefix)
		stamp, tail, found := strings.Cut(rest, s.suffix)
		at, err := time.Parse(backupTime, stamp)
		switch {
		case !ours || !found || err != nil:
		case strings.Contains(tail, ".partial"):
			leftovers = append(leftovers, filepath.Join(s.dir, file.Name()))
		case tail == "" && !at.After(now):
			made = append(made, at)
		}
	}
	return made, leftovers
}

// To copies the database to a file that the GM names.
func (s *Service) To(ctx context.Context, path string) error { return s.Store.Backup(ctx, path) }
