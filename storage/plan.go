package storage

import (
	"context"
	"database/sql/driver"
	"errors"
	"strconv"
)

// Plan is Write for work that takes long. The work only reads, and so does not see
// its own writes: they are noted, and made together once it ends. If an episode or a
// campaign that it read has changed meanwhile, none is made and the work runs again.
func (s *Store) Plan(ctx context.Context, work func(*Tx) error) error {
	for {
		p := &plan{counts: map[counter]int64{}, issued: map[string]int64{}}
		err := s.Read(ctx, func(tx *Tx) error {
			tx.plan = p
			return work(tx)
		})
		if err == nil && len(p.writes) > 0 {
			err = s.Write(ctx, p.carryOut)
		}
		if !errors.Is(err, errOvertaken) {
			return err
		}
	}
}

var errOvertaken = errors.New("the plan was overtaken")

type plan struct {
	writes []func(*Tx) error
	// counts must still be the database's when the writes are made.
	counts map[counter]int64
	// issued counts the ids given out, by table.
	issued map[string]int64
	// movesLedger is set once a write changes a ledger, or the sheets that one lies on.
	movesLedger bool
}

func (tx *Tx) moveLedger() {
	if tx.plan != nil {
		tx.plan.movesLedger = true
	}
}

// counter is a query for a number that rises with every change to something.
type counter struct{ query, arg string }

func (c counter) read(tx *Tx) (int64, error) { return one(tx, itself[int64], nil, c.query, c.arg) }

func (p *plan) carryOut(tx *Tx) error {
	for c, then := range p.counts {
		if now, err := c.read(tx); err != nil {
			return err
		} else if now != then {
			return errOvertaken
		}
	}
	for _, write := range p.writes {
		if err := write(tx); err != nil {
			return err
		}
	}
	return nil
}

// rely reads a counter, which a plan then depends on.
func (tx *Tx) rely(c counter) (int64, error) {
	n, err := c.read(tx)
	if tx.plan != nil {
		tx.plan.counts[c] = n
	}
	return n, err
}

// relyOn makes a plan depend on a campaign ("c") or an episode ("e").
func (tx *Tx) relyOn(kind string, id int64) (err error) {
	if tx.plan != nil {
		_, err = tx.rely(counter{`SELECT count FROM revisions WHERE subject = ?`, kind + strconv.FormatInt(id, 10)})
	}
	return err
}

// nextID returns the id for a new row of a table, before the row is written.
func (tx *Tx) nextID(table string) (int64, error) {
	last, err := tx.rely(counter{`SELECT max(coalesce((SELECT seq FROM sqlite_sequence WHERE name = ?), 0),
		coalesce((SELECT max(id) FROM ` + table + `), 0))`, table})
	if tx.plan == nil {
		return last + 1, err
	}
	tx.plan.issued[table]++
	return last + tx.plan.issued[table], err
}

// write runs work that writes, or in a plan notes it.
func (tx *Tx) write(work func(*Tx) error) error {
	if tx.plan == nil {
		return work(tx)
	}
	tx.plan.writes = append(tx.plan.writes, work)
	return nil
}

// exec encodes its arguments at once, so that a plan does that outside the lock and writes them as they are now.
func (tx *Tx) exec(query string, args ...any) error {
	values := make([]any, len(args))
	for i, arg := range args {
		var err error
		if values[i], err = driver.DefaultParameterConverter.ConvertValue(arg); err != nil {
			return err
		}
	}
	return tx.write(func(tx *Tx) error {
		_, err := tx.sql.ExecContext(tx.ctx, query, values...)
		return err
	})
}
