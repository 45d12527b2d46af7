package wholefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "file")
	write := func(text string, failure error) error {
		return Write(path, 0o600, func(out io.Writer) error {
			_, err := io.WriteString(out, text)
			return errors.Join(err, failure)
		})
	}
	if err := errors.Join(write("first", nil), write("second", nil)); err != nil {
		t.Fatal(err)
	}
	if err := write("half", io.ErrShortWrite); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("the failure became %v", err)
	}
	data, readErr := os.ReadFile(path)
	files, listErr := os.ReadDir(filepath.Dir(path))
	if err := errors.Join(readErr, listErr); err != nil || string(data) != "second" || len(files) != 1 {
		t.Errorf("%q is left, among %d files: %v", data, len(files), err)
	}
}
