// Package sharedtest finds what some tests need beyond a clone: the shared
// folder beside the checkout, and outside programs.
package sharedtest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns a file or folder under ../shared, or calls Missing.
func Path(tb testing.TB, parts ...string) string {
	tb.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(append([]string{filepath.Dir(here), "..", "..", "..", "shared"}, parts...)...)
	if _, err := os.Stat(path); err != nil {
		Missing(tb, path)
	}
	return path
}

// Missing skips the test for want of something, except in CI, where it must run.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("ARBITER_FULL_TESTS") != "" {
		tb.Fatalf("%s is missing, and ARBITER_FULL_TESTS is set", what)
	}
	tb.Skipf("needs %s", what)
}
