package archive

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"arbiter/internal/msg"
)

// ErrNotArchive is what Open gives for a file that does not even claim to be an archive.
var ErrNotArchive error = &msg.Error{Key: "archive.not-archive"}

// File is a JSON archive whose parts have been found. They are read as they are
// needed, in whatever order another program may have left them.
type File struct {
	Edition Edition

	name     string
	data     io.ReaderAt
	top      members
	episodes []members
}

// members holds where the values of an object's keys stand.
type members map[string]extent

// extent is a value's place, with the colon and spaces before it.
type extent struct{ from, to int64 }

// WithFile opens the archive at a path for the time of some work.
func WithFile(path string, work func(*File) error) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return msg.Err("archive.not-archive", "path", path)
	}
	var file *os.File
	if err == nil {
		file, err = os.Open(path)
	}
	if err != nil {
		return msg.Err("archive.cannot-read", "path", path, "cause", err)
	}
	defer func() { _ = file.Close() }() // it was only read
	f, err := Open(path, file, info.Size())
	if err != nil {
		return err
	}
	return work(f)
}

// Open checks an archive's syntax, name and version.
func Open(name string, data io.ReaderAt, size int64) (*File, error) {
	f := &File{name: name, data: data}
	var start int64
	if mark := make([]byte, len(byteOrderMark)); size >= int64(len(mark)) {
		if _, err := data.ReadAt(mark, 0); err != nil {
			return nil, msg.Err("archive.cannot-read", "path", name, "cause", err)
		} else if string(mark) == byteOrderMark {
			start = int64(len(mark))
		}
	}
	f.data = io.NewSectionReader(data, start, size-start)
	decoder := json.NewDecoder(io.NewSectionReader(f.data, 0, size-start))
	var syntax error
	if f.top, syntax = f.object(decoder, true); syntax == nil {
		if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
			syntax = msg.Err("archive.trailing")
		}
	}

	var format string
	var version int
	if f.value(f.top, "format", &format) != nil || format != formatName {
		return nil, msg.Err("archive.not-archive", "path", name)
	}
	err := f.value(f.top, "version", &version)
	switch {
	case err == nil && version > formatVersion:
		return nil, msg.Err("archive.newer", "path", name, "version", version, "known", formatVersion)
	case errors.Is(syntax, io.EOF) || errors.Is(syntax, io.ErrUnexpectedEOF):
		return nil, msg.Err("archive.cut-short", "path", name)
	case syntax != nil:
		return nil, f.damaged(msg.T("archive.at-byte", "n", decoder.InputOffset()), syntax)
	case err != nil || version < 1:
		return nil, f.wrong("version")
	case f.value(f.top, "edition", &f.Edition) != nil || f.Edition != Players && f.Edition != GM:
		return nil, f.wrong("edition")
	case len(f.episodes) == 0:
		return nil, f.wrong("episodes")
	}
	return f, nil
}

const byteOrderMark = "\ufeff"

func (f *File) damaged(where msg.Text, cause error) error {
	return msg.Err("archive.damaged", "path", f.name, "where", where, "cause", cause)
}

func (f *File) wrong(where string) error {
	return f.damaged(msg.Raw(where), msg.Err("archive.wrong-value"))
}

// errWrong is for a record that does not fit the others. eachRecord words it.
var errWrong = errors.New("wrong value")

func expect(decoder *json.Decoder, want json.Delim) error {
	token, err := decoder.Token()
	if err == nil && token != want {
		err = msg.Err("archive.expected", "what", want.String())
	}
	return err
}

// object returns the members that it has read even if it then fails.
func (f *File) object(decoder *json.Decoder, top bool) (members, error) {
	found := members{}
	err := expect(decoder, '{')
	for err == nil && decoder.More() {
		var token json.Token
		if token, err = decoder.Token(); err != nil {
			break
		}
		key, from := fmt.Sprint(token), decoder.InputOffset()
		skip := func() error { return decoder.Decode(new(json.RawMessage)) }
		switch {
		case top && key == "episodes":
			err = eachElement(decoder, func() error {
				episode, err := f.object(decoder, false)
				f.episodes = append(f.episodes, episode)
				return err
			})
		case !top && (key == "posts" || key == "drafts" || key == "ledger" || key == "moderation"):
			err = eachElement(decoder, skip)
		default:
			err = skip()
		}
		found[key] = extent{from, decoder.InputOffset()}
	}
	if err != nil {
		return found, err
	}
	return found, expect(decoder, '}')
}

func eachElement(decoder *json.Decoder, read func() error) error {
	err := expect(decoder, '[')
	for err == nil && decoder.More() {
		err = read()
	}
	if err != nil {
		return err
	}
	return expect(decoder, ']')
}

// decoder refuses unknown fields: an import would lose them in silence.
func (f *File) decoder(in members, key string) (*json.Decoder, error) {
	at, ok := in[key]
	if !ok {
		return nil, msg.Err("archive.missing")
	}
	for next := []byte{0}; next[0] != ':'; at.from++ {
		if _, err := f.data.ReadAt(next, at.from); err != nil {
			return nil, err
		}
	}
	decoder := json.NewDecoder(io.NewSectionReader(f.data, at.from, max(at.to-at.from, 0)))
	decoder.DisallowUnknownFields()
	return decoder, nil
}

// checked is a record that knows which values it can have.
type checked interface {
	// fault names the first field that is wrong, if any.
	fault() string
}

func (f *File) value(in members, key string, into any) error {
	decoder, err := f.decoder(in, key)
	if err == nil {
		err = decoder.Decode(into)
	}
	if err != nil {
		return f.damaged(msg.Raw(key), err)
	}
	if record, ok := into.(checked); ok && record.fault() != "" {
		return f.wrong(key + "." + record.fault())
	}
	return nil
}

// eachRecord streams one of an episode's lists. visit may return errWrong.
func eachRecord[T checked](f *File, in members, key string, visit func(T) error) error {
	decoder, err := f.decoder(in, key)
	if err != nil {
		return f.damaged(msg.Raw(key), err)
	}
	index := -1
	return eachElement(decoder, func() error {
		index++
		where := func() string { return fmt.Sprintf("%s[%d]", key, index) }
		var record T
		if err := decoder.Decode(&record); err != nil {
			return f.damaged(msg.Raw(where()), err)
		}
		if field := record.fault(); field != "" {
			return f.wrong(where() + "." + field)
		}
		err := visit(record)
		if errors.Is(err, errWrong) {
			return f.wrong(where())
		}
		return err
	})
}
