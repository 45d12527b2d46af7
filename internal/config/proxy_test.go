package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAProxyIsReadFromTheFile(t *testing.T) {
	t.Setenv("PROXY_PASSWORD", "p@ss/word")
	for table, want := range map[string]string{
		`url = "proxy.test:3128"`:                                                          "http://proxy.test:3128",
		`url = "SOCKS5://gm:s3cret@proxy.test:1080/"`:                                      "socks5://gm:s3cret@proxy.test:1080",
		"url = 'https://proxy.test:443'\nusername = 'gm'\npassword_env = 'PROXY_PASSWORD'": "https://gm:p%40ss%2Fword@proxy.test:443",
		`url = "ftp://gm:s3cret@proxy.test:21"`:                                            "",
		`url = "http://gm:s3cret@proxy.test"`:                                              "",
		`url = "http://proxy.test:8080/proxy.pac"`:                                         "",
		`username = "gm"`:                                                                  "",
	} {
		path := filepath.Join(t.TempDir(), "config.toml")
		if err := os.WriteFile(path, []byte("[proxy]\n"+table), 0o600); err != nil {
			t.Fatal(err)
		}
		c, err := Load(path)
		if want == "" {
			if err == nil || strings.Contains(err.Error(), "s3cret") {
				t.Errorf("%s: got %v", table, err)
			}
		} else if got, _ := c.Proxy.Address(); err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v", table, got, err)
		}
	}
}

func TestAWebhooksKindIsChosenOrToldFromItsAddress(t *testing.T) {
	for _, c := range [][3]string{
		{"", "https://ptb.discord.com/api/webhooks/1/a", Discord},
		{"", "https://canary.discordapp.com/api/webhooks/1/a", Discord},
		{"", "https://notdiscord.com/api/webhooks/1/a", PlainJSON},
		{Discord, "https://relay.test/1/a", Discord},
		{PlainJSON, "https://discord.com/api/webhooks/1/a", PlainJSON},
	} {
		if got, err := NewWebhook(c[0], c[1], ""); err != nil || got.Kind != c[2] {
			t.Errorf("%v: got %s, %v", c, got.Kind, err)
		}
	}
}
