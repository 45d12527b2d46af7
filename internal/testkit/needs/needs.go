// Package needs finds what tests need from outside their own folder: the
// project's files, captured forum pages, and other programs.
package needs

import (
	"os"
	"path/filepath"
	"testing"
)

// Captured returns a file or folder among the captured forum pages. They are
// other people's writing and no part of the project, so without them the test is skipped.
func Captured(tb testing.TB, parts ...string) string {
	tb.Helper()
	folder := filepath.Join(Root(tb), "..", "shared", "forums")
	if _, err := os.Stat(folder); err != nil {
		tb.Skipf("needs the captured pages in %s", folder)
	}
	return filepath.Join(append([]string{folder}, parts...)...)
}

// Cases lists the mechanics' scenario and cast files whose names fit the pattern. There must be some.
func Cases(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, err := filepath.Glob(filepath.Join(Root(tb), "adjudicate", "internal", "mechanics", "*", "testdata", pattern))
	if err != nil || paths == nil {
		tb.Fatalf("no case file fits %s: %v", pattern, err)
	}
	return paths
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
