package config

import (
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/robfig/cron/v3"

	"arbiter/internal/msg"
	"arbiter/internal/textfile"
)

// check notes every fault in doc, and puts loosely written values in their usual form.
func (c *Config) check(doc *textfile.Document) {
	note := func(err error, path ...any) {
		if err != nil {
			doc.Fault(err, path...)
		}
	}
	if strings.TrimSpace(c.Database) == "" {
		note(msg.Err("config.no-database"), "database")
	}
	note(checkPath(c.Database), "database")
	note(checkPath(c.ArchiveDir), "archive_dir")
	note(checkPath(c.Backup.Dir), "backup", "dir")
	note(checkListen(&c.Listen), "listen")
	c.Language = msg.Lang(lower(string(c.Language)))
	if !c.Language.Valid() {
		note(msg.Err("config.language", "value", string(c.Language)), "language")
	}
	note(checkSchedule(&c.Schedule), "schedule")
	if off := lower(c.Backup.Schedule); off == "off" || off == "" {
		c.Backup.Schedule = ""
	} else {
		note(checkSchedule(&c.Backup.Schedule), "backup", "schedule")
	}
	if c.Backup.Keep < 1 {
		note(msg.Err("config.keep"), "backup", "keep")
	}
	for i := range c.Hosts {
		note(checkHost(&c.Hosts[i]), "hosts", i)
	}
	c.Webhook.check(func(key string, err error) { note(err, "webhook", key) })
	c.Proxy.check(func(key string, err error) { note(err, "proxy", key) })
	boards := map[string]int{}
	for i := range c.Forums {
		c.Forums[i].check(func(key string, err error) { note(err, "forum", i, key) })
		root := addressKey(c.Forums[i].URL)
		if first, taken := boards[root]; taken && root != "" {
			note(msg.Err("config.same-forum", "line", doc.Line("forum", first, "url")), "forum", i, "url")
		} else {
			boards[root] = i
		}
	}
}

func lower(s string) string { return strings.ToLower(strings.TrimSpace(s)) }

var englishLine = regexp.MustCompile(`(?im)^\s*language\s*=\s*\W?en\b`)

// statedLanguage finds the language to complain in, even in a broken file.
func statedLanguage(path string, data []byte) msg.Lang {
	if text, err := textfile.Text(path, data); err == nil && englishLine.MatchString(text) {
		return msg.EN
	}
	return msg.RU
}

// checkPath catches "C:\temp\new", where TOML reads \t and \n as control characters.
func checkPath(path string) error {
	if strings.ContainsFunc(path, unicode.IsControl) {
		return msg.Err("file.backslash")
	}
	return nil
}

func resolve(dir, path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// checkListen takes a port alone to mean that port on loopback.
func checkListen(address *string) error {
	written := strings.TrimSpace(*address)
	*address = written
	if !strings.Contains(written, ":") {
		*address = "127.0.0.1:" + written
	}
	_, port, err := net.SplitHostPort(*address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return msg.Err("config.listen", "value", written)
	}
	return nil
}

// checkHost also accepts a whole address, and keeps its host.
func checkHost(host *string) error {
	written := lower(*host)
	if !strings.Contains(written, "://") {
		written = "http://" + written
	}
	address, err := url.Parse(written)
	if err != nil || address.Hostname() == "" || strings.Contains(address.Host, "*") {
		return msg.Err("config.host", "value", *host)
	}
	*host = address.Hostname()
	return nil
}

// checkSchedule also accepts a bare interval, such as 10m.
func checkSchedule(spec *string) error {
	fields := strings.Fields(*spec)
	*spec = strings.Join(fields, " ")
	if every, err := time.ParseDuration(strings.TrimPrefix(*spec, "@every ")); err == nil {
		if every < time.Second { // cron would make it a second, and say nothing
			return msg.Err("config.schedule", "value", *spec)
		}
		*spec = "@every " + strings.TrimPrefix(*spec, "@every ")
	}
	if len(fields) == 1 && strings.Contains(*spec, "TZ=") { // the parser panics on a zone alone
		return msg.Err("config.schedule", "value", *spec)
	}
	schedule, err := cron.ParseStandard(*spec)
	if err != nil {
		return msg.Err("config.schedule", "value", *spec)
	}
	// The parser looks five years ahead, so from any day it finds a 29 February.
	if schedule.Next(time.Now()).IsZero() {
		return msg.Err("config.never", "value", *spec)
	}
	return nil
}
