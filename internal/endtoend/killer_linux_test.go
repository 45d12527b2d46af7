package endtoend

import (
	"io"
	"os"
	"syscall"
	"time"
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
