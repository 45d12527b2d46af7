package main

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// withNoBrowser makes serve stop just before it would listen, and so before it would open a browser.
func withNoBrowser(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = taken.Close() })
	writeFile(t, "config.toml", fmt.Appendf(nil, "language = 'en'\nlisten = %q", taken.Addr()))
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestDoctorAndAStartAgreeThatACutDatabaseIsDamaged(t *testing.T) {
	t.Chdir(t.TempDir())
	withNoBrowser(t)
	prints(t, "", "status")
	prints(t, "✓ Database", "doctor")
	whole, err := os.ReadFile("arbiter.db")
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, "arbiter.db", whole[:len(whole)-1000])
	if got := arbiter(t, "", "doctor"); got.code != 1 || !strings.Contains(got.out, "is corrupt") {
		t.Errorf("doctor: %+v", got)
	}
	exits(t, 1, "was set aside", "serve", "--open")
}

func TestOnlyAStartWithABrowserSetsADamagedDatabaseAside(t *testing.T) {
	t.Chdir(t.TempDir())
	withNoBrowser(t)
	prints(t, "", "status")
	newer, err := os.ReadFile("arbiter.db")
	if err != nil {
		t.Fatal(err)
	}
	const formatsLastByte = 63
	newer[formatsLastByte] = 99
	writeFile(t, "arbiter.db", newer)
	exits(t, 1, "newer version", "serve", "--open")

	garbage := bytes.Repeat([]byte("rust "), 4000)
	writeFile(t, "arbiter.db", garbage)
	exits(t, 1, "arbiter restore", "serve")
	exits(t, 1, "was set aside", "serve", "--open")
	aside, _ := filepath.Glob("arbiter.db.damaged-*[0-9]")
	if len(aside) != 1 {
		t.Fatalf("set aside: %v", aside)
	}
	if kept, err := os.ReadFile(aside[0]); !bytes.Equal(kept, garbage) {
		t.Errorf("the damaged file was changed: %v", err)
	}
}
