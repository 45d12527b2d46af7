package endtoend

import (
	"cmp"
	"io"
	"math"
	"os"
	"syscall"
	"time"

	"arbiter/storage"
)

// writeLockByte is where SQLite takes the write lock in a database's -shm file.
const writeLockByte = 120

// isWriting reports whether some process is inside a write transaction. This
// one must not have the database open: closing the file would drop its locks.
func isWriting(database string) bool {
	shared, err := os.Open(database + "-shm")
	if err != nil {
		return false
	}
	defer func() { _ = shared.Close() }()
	lock := syscall.Flock_t{Type: syscall.F_WRLCK, Whence: io.SeekStart, Start: writeLockByte, Len: 1}
	return syscall.FcntlFlock(shared.Fd(), syscall.F_GETLK, &lock) == nil && lock.Type == syscall.F_WRLCK
}

// awaitWrites returns as the process is seen to enter its nth write transaction.
// It is false if stop came first.
func awaitWrites(database string, n int, stop <-chan struct{}) bool {
	for was := false; ; time.Sleep(100 * time.Microsecond) {
		select {
		case <-stop:
			return false
		default:
		}
		is := isWriting(database)
		if is && !was {
			if n--; n == 0 {
				return true
			}
		}
		was = is
	}
}

// strike kills the process, and tells whether that caught it in a write transaction.
func strike(p *process, database string) (writing bool) {
	_ = p.Process.Signal(syscall.SIGSTOP) // so that it is killed where it was seen
	time.Sleep(time.Millisecond)
	writing = isWriting(database)
	p.kill()
	return writing
}

func (s *simulation) decide(verb string, d storage.Draft, flags ...string) {
	if verb == "undo" {
		delete(s.approved, d.ID)
	}
	if p := s.attempt(verb, append([]string{"drafts", verb, number(d.ID)}, flags...)...); p.code() == 0 && verb == "approve" {
		s.approved[d.ID] = true
	}
}

// attempt runs a GM's command, and most often kills it in or soon after its first write.
func (s *simulation) attempt(name string, command ...string) *process {
	p := s.start("", command...)
	spared, share := s.dice.IntN(3) == 0, s.dice.Float64()
	switch writing, began := awaitWrites(s.database(), 1, p.done), time.Now(); {
	case writing && spared:
		for isWriting(s.database()) {
			time.Sleep(time.Millisecond)
		}
		s.writing[name] = time.Since(began)
	case writing:
		s.kill(p, name, "", time.Duration(1.3*share*float64(cmp.Or(s.writing[name], 2*time.Millisecond))))
	}
	if s.checkExit(p); p.code() == 0 {
		s.tally.add("GM: " + name)
	}
	return p
}

// pass runs sync or serve, and kills it at a request, in or after a write, or not at all.
func (s *simulation) pass(command string, posting bool) {
	moment := []string{atPage, "", "", ""}[s.dice.IntN(4)]
	if posting && s.dice.IntN(3) > 0 {
		moment = []string{beforeReply, lateReply, beforeAnswer, afterAnswer}[s.dice.IntN(4)]
	}
	sprung, struck, jitter := make(chan struct{}), make(chan struct{}), s.jitter()
	s.weather.with(func() {
		s.weather.moment, s.weather.pages = moment, s.dice.IntN(5)
		s.weather.ambush = func() { close(sprung); <-struck }
	})
	p := s.start("", command)
	over := p.done
	if command == "serve" {
		over = closedAfter(3 * time.Second)
	}
	if moment == "" {
		if awaitWrites(s.database(), 1+s.dice.IntN(5), over) {
			s.kill(p, command, "", jitter)
		}
	} else {
		select {
		case <-sprung:
			s.kill(p, command, moment, jitter)
		case <-over:
		}
	}
	if command == "serve" {
		p.kill() // idle, if it is still there, and so not counted
	}
	close(struck)
	s.checkExit(p)
	s.weather.with(func() { s.weather.ambush = nil })
}

func closedAfter(wait time.Duration) chan struct{} {
	over := make(chan struct{})
	time.AfterFunc(wait, func() { close(over) })
	return over
}

// jitter is from 0.2 to 50 ms, even in its logarithm, so that kills reach the end of long transactions as well as short ones.
func (s *simulation) jitter() time.Duration {
	return time.Duration(0.2 * math.Pow(250, s.dice.Float64()) * float64(time.Millisecond))
}

func (s *simulation) kill(p *process, command, moment string, jitter time.Duration) {
	time.Sleep(jitter)
	writing := strike(p, s.database())
	switch {
	case p.code() != -1:
		return // it got to its end first
	case writing:
		moment = "in a write transaction"
	case moment == "":
		moment = "soon after a write transaction"
	}
	s.killed++
	s.tally.add("killed: " + command + ", " + moment)
}
