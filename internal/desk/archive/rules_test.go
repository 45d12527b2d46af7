package archive

import (
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestOnlyPublicAddressesPass(t *testing.T) {
	for _, ip := range strings.Fields(`127.0.0.1 127.8.8.8 0.0.0.0 0.1.2.3 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.9 100.64.0.1 198.18.0.1
		224.0.0.1 255.255.255.255 [::1] [::] [fe80::1%eth0] [fd00::1] [fec0::1] [ff02::1] [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::1] name`) {
		if checkPublic(ip+":80") == nil {
			t.Errorf("%s passed", ip)
		}
	}
	for _, ip := range []string{"11.22.33.44", "172.32.0.1", "[2a00::1]", "[::ffff:11.22.33.44]", "[64:ff9b::b16:212c]"} {
		if err := checkPublic(ip + ":443"); err != nil {
			t.Errorf("%s: %v", ip, err)
		}
	}
}

func TestStoryDatesSortAsPeopleReadThem(t *testing.T) {
	for _, want := range [][]string{
		{"300 г. до н. э.", "44 BC", "9 год", "весна 999", "2 мая 1204", "12–14 мая 1204 года, утро", "12.05.1204, 14:30", "May 12, 1204, evening", "1204-06-01", "осень 1204", "01.1205", "когда-то"},
		{"День 2", "день третий, рассвет", "Day 3, 9:15 pm", "день 10", "День 45", ""},
		{"998.M41", "5.123.999.M41", "5 900 999.М41", "001.M42"},
		{"32 ДБЯ", "19 BBY", "4 ПБЯ", "34 ABY"},
		{"3441 год Второй эпохи", "25 марта 3019 Третьей эпохи", "4Э 201"},
		{"9.01", "28.01", "3.02", "1 марта"},
	} {
		got := slices.Clone(want)
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(got), reflect.Swapper(got))
		if got = inStoryOrder(got, func(s string) string { return s }); !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
	got := inStoryOrder([]string{"май 1204", "1 июня", "май 1203", "2 июня"}, func(s string) string { return s })
	if want := []string{"май 1203", "2 июня", "май 1204", "1 июня"}; !slices.Equal(got, want) {
		t.Errorf("with no year: got %q", got)
	}
}

func FuzzStoryDate(f *testing.F) {
	f.Add("12–14 мая 1204 года, 14:30")
	f.Fuzz(func(t *testing.T, written string) {
		if d := parseStoryDate(written); d.hasYear && !d.known {
			t.Errorf("%+v has a year, and would sort as undated", d)
		}
	})
}

func TestHiddenBlocksLeaveAReply(t *testing.T) {
	for text, want := range map[string]string{
		"a[hide]b[/hide]c": "ac", "a[HIDE=5]b[hidden]c[/hidden]d[/hide]e": "ae", "a[hide]b": "a", "a[hideout]b": "a[hideout]b",
	} {
		if got := withoutHidden(text); got != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

// fieldsOf notes the JSON name and the type of every field that a type reaches.
func fieldsOf(t reflect.Type, found map[string]bool) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return
	}
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if line := t.Name() + "." + name + " " + f.Type.Kind().String(); name != "" && name != "-" && !found[line] {
			found[line] = true
			fieldsOf(f.Type, found)
		}
	}
}

func TestFormatKeepsItsFields(t *testing.T) {
	found := map[string]bool{}
	for _, record := range []any{campaignJSON{}, episodeJSON{}, postJSON{}, draftJSON{}, entryJSON{}, measureJSON{}, wordsJSON{}} {
		fieldsOf(reflect.TypeOf(record), found)
	}
	pinned, err := os.ReadFile("testdata/fields.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(pinned)) {
		if line = strings.TrimSpace(line); !found[line] {
			t.Errorf("archives already written hold %s, and would no longer import", line)
		}
		delete(found, line)
	}
	if len(found) > 0 {
		t.Errorf("testdata/fields.txt lacks:\n%s", strings.Join(slices.Sorted(maps.Keys(found)), "\n"))
	}
}
