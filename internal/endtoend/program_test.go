package endtoend

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"arbiter/internal/testkit/needs"
)

// patience only keeps a hung test from hanging for good: no test is about speed.
const patience = 2 * time.Minute

var (
	binDir     string
	installing sync.Once
	installErr error
)

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "arbiter-bin"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binDir) }()
	m.Run()
}

// installed returns the program as `go install` leaves it.
func installed(t *testing.T) string {
	t.Helper()
	root := needs.Root(t)
	installing.Do(func() {
		touchSources(root)
		install := exec.Command("go", "install", "./cmd/arbiter")
		install.Dir, install.Env = root, append(os.Environ(), "GOBIN="+binDir, "CGO_ENABLED=0")
		if out, err := install.CombinedOutput(); err != nil {
			installErr = fmt.Errorf("%w: %s", err, out)
		}
	})
	must(t, installErr)
	return filepath.Join(binDir, "arbiter")
}

// touchSources lists every folder, since go test repeats a cached result unless something that the test looked at has changed.
func touchSources(root string) {
	_ = filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" {
			return filepath.SkipDir
		}
		return nil
	})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// machine is a folder, away from the checkout, in which the program runs.
type machine struct {
	*testing.T
	program, dir string
	// limits are flags for prlimit, under which every command runs.
	limits []string
}

func newMachine(t *testing.T) machine {
	m := machine{T: t, program: installed(t), dir: filepath.Join(t.TempDir(), "мои игры #1")}
	must(t, os.CopyFS(m.dir, os.DirFS("testdata")))
	m.configure("")
	return m
}

func (m machine) configure(settings string) {
	m.write("config.toml", "language = 'en'\nlisten = '127.0.0.1:0'\n"+settings)
}

func (m machine) path(name string) string { return filepath.Join(m.dir, name) }

func (m machine) write(name, text string) { must(m, os.WriteFile(m.path(name), []byte(text), 0o600)) }

func (m machine) read(name string) string {
	m.Helper()
	data, err := os.ReadFile(m.path(name))
	must(m, err)
	return string(data)
}

func (m machine) limited(limits ...string) machine {
	if _, err := exec.LookPath("prlimit"); err != nil {
		needs.Missing(m, "prlimit")
	}
	m.limits = limits
	return m
}

// output can be read while the process writes it.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

type process struct {
	*exec.Cmd
	out, errOut output
	done        chan struct{}
}

func (m machine) start(stdin string, args ...string) *process {
	m.Helper()
	line := append([]string{m.program}, args...)
	if m.limits != nil {
		line = append(append([]string{"prlimit"}, m.limits...), line...)
	}
	ctx, cancel := context.WithTimeout(m.Context(), patience)
	p := &process{Cmd: exec.CommandContext(ctx, line[0], line[1:]...), done: make(chan struct{})}
	p.Dir, p.Stdin, p.Stdout, p.Stderr = m.dir, strings.NewReader(stdin), &p.out, &p.errOut
	p.Env = append(os.Environ(), "ARBITER_CONFIG=config.toml", "ARBITER_LANG=", "FORUM_PASSWORD=sesame")
	go func() { <-p.done; cancel() }()
	must(m, p.Start())
	go func() { _ = p.Wait(); close(p.done) }()
	m.Cleanup(func() { <-p.done })
	return p
}

// code waits for the process to end. It is -1 for one that was killed.
func (p *process) code() int {
	<-p.done
	return p.ProcessState.ExitCode()
}

func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended already
	<-p.done
}

func (p *process) said() string { return p.out.String() + p.errOut.String() }

// expect runs a command, which must exit with the code and say all of the phrases.
func (m machine) expect(code int, stdin string, args []string, phrases ...string) *process {
	m.Helper()
	p := m.start(stdin, args...)
	if got := p.code(); got != code {
		m.Fatalf("%.200q exited with %d, want %d:\n%.2000s", args, got, code, p.said())
	}
	for _, phrase := range phrases {
		if !strings.Contains(p.said(), phrase) {
			m.Fatalf("%.200q does not say %q:\n%.2000s", args, phrase, p.said())
		}
	}
	return p
}

func (m machine) run(args ...string) string {
	m.Helper()
	return m.expect(0, "", args).out.String()
}

func (m machine) fails(phrase string, args ...string) {
	m.Helper()
	m.expect(1, "", args, phrase)
}

func asJSON[T any](m machine, args ...string) (value T) {
	m.Helper()
	must(m, json.Unmarshal([]byte(m.run(append(args, "--json")...)), &value))
	return value
}

// until waits for something that a running process is to bring about.
func (m machine) until(p *process, what string, happened func() bool) {
	m.Helper()
	for !happened() {
		select {
		case <-p.done:
			m.Fatalf("the process ended before %s:\n%s", what, p.said())
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (m machine) untilSaid(p *process, phrase string) {
	m.Helper()
	m.until(p, "it said "+phrase, func() bool { return strings.Contains(p.said(), phrase) })
}
