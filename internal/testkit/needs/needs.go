// Package needs finds what some tests need beyond a clone: the shared
// folder beside the checkout, and outside programs.
package needs

import (
	"os"
	"path/filepath"
	"testing"
)

// Shared returns a file or folder under ../shared, or calls Missing.
func Shared(tb testing.TB, parts ...string) string {
	tb.Helper()
	path := filepath.Join(append([]string{Root(tb), "..", "shared"}, parts...)...)
	if _, err := os.Stat(path); err != nil {
		Missing(tb, path)
	}
	return path
}

// startDir is taken before any test changes the working directory.
var startDir, _ = os.Getwd()

// Root returns the project's own folder.
func Root(tb testing.TB) string {
	tb.Helper()
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	tb.Fatalf("no go.mod above %s", startDir)
	return ""
}

// Missing skips the test for want of something, except in CI, where it must run.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("ARBITER_FULL_TESTS") != "" {
		tb.Fatalf("%s is missing, and ARBITER_FULL_TESTS is set", what)
	}
	tb.Skipf("needs %s", what)
}
