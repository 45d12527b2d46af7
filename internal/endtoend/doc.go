// Package endtoend holds the tests that run the installed program as a process
// of its own: on a failing disk, past its limits, and killed at random.
package endtoend
