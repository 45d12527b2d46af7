package storage

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

func (tx *Tx) row(query string, args ...any) *sql.Row {
	return tx.sql.QueryRowContext(tx.ctx, query, args...)
}

// columns lists where the columns of a query go in a T.
type columns[T any] func(*T) []any

func itself[T any](value *T) []any { return []any{value} }

func fromJSON[T any](value *T) []any { return []any{asJSON{value}} }

// one reads a single row; with none it returns missing.
func one[T any](tx *Tx, into columns[T], missing error, query string, args ...any) (T, error) {
	var value T
	err := tx.row(query, args...).Scan(into(&value)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = missing
	}
	return value, err
}

// each streams rows to visit.
func each[T any](tx *Tx, into columns[T], visit func(T) error, query string, args ...any) error {
	rows, err := tx.sql.QueryContext(tx.ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // rows.Err reports the same failure
	for rows.Next() {
		var value T
		if err := rows.Scan(into(&value)...); err != nil {
			return err
		}
		if err := visit(value); err != nil {
			return err
		}
	}
	return rows.Err()
}

func all[T any](tx *Tx, into columns[T], query string, args ...any) ([]T, error) {
	var values []T
	err := each(tx, into, func(value T) error {
		values = append(values, value)
		return nil
	}, query, args...)
	return values, err
}

// asJSON stores what it points to as JSON text.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	data, err := json.Marshal(j.value)
	return string(data), err
}

func (j asJSON) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return fmt.Errorf("a JSON column holds %T", column)
	}
	err := json.Unmarshal([]byte(text), j.value)
	if _, garbled := errors.AsType[*json.SyntaxError](err); garbled {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	return err
}

// asUnix stores a time as Unix seconds, and the zero time as 0.
type asUnix struct{ time *time.Time }

func (u asUnix) Value() (driver.Value, error) {
	if u.time.IsZero() {
		return int64(0), nil
	}
	return u.time.Unix(), nil
}

func (u asUnix) Scan(column any) error {
	seconds, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a time column holds %T", column)
	}
	*u.time = (time.Time{})
	if seconds != 0 {
		*u.time = time.Unix(seconds, 0).UTC()
	}
	return nil
}
