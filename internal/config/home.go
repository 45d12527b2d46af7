package config

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Folders are the places where a start with no arguments may keep its settings and database. One that is unknown is "".
type Folders struct {
	Working string
	// Program holds the program itself, and not a link to it.
	Program string
	// User is Arbiter's folder among the user's own settings.
	User string
	// Installed is set if Program is among other programs, and so no place for data.
	Installed bool
	// Fleeting is set if Program will be cleared away.
	Fleeting bool
}

// FindFolders returns those of this process.
func FindFolders() (f Folders) {
	f.Working, _ = os.Getwd()
	if settings, err := os.UserConfigDir(); err == nil {
		f.User = filepath.Join(settings, "Arbiter")
	}
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return f
	}
	f.Program = filepath.Dir(program)
	onPath := slices.ContainsFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return sameFolder(dir, f.Program) })
	byGoRun := strings.Contains(f.Program, string(filepath.Separator)+"go-build")
	f.Installed = onPath || byGoRun
	// Windows runs a program that is still in its zip file from a temporary folder.
	f.Fleeting = runtime.GOOS == "windows" && !byGoRun && sameFolder(filepath.Dir(f.Program), os.TempDir())
	return f
}

// Home returns the folder that has settings or a database already, or else the best one for a first run.
func (f Folders) Home() string {
	for _, dir := range []string{f.Working, f.Program, f.User} {
		if dir != "" && (exists(filepath.Join(dir, defaultFile)) || exists(filepath.Join(dir, unplaced().Database))) {
			return dir
		}
	}
	first := f.Program
	if f.Installed {
		first = f.Working // where the commands that are typed next will look
	}
	if first != "" && !f.Fleeting && isWritable(first) {
		return first
	}
	if f.User != "" && os.MkdirAll(f.User, 0o700) == nil {
		return f.User
	}
	return f.Working
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && filepath.IsAbs(a) && os.SameFile(first, second)
}

func isWritable(dir string) bool {
	probe, err := os.MkdirTemp(dir, ".arbiter-")
	return err == nil && os.Remove(probe) == nil
}
