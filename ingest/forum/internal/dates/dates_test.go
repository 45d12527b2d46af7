package dates

import (
	"testing"
	"time"
)

func TestDatesOnAMoscowBoard(t *testing.T) {
	dates := Calendar{Now: now, Zone: boardZone}
	for text, want := range map[string]string{
		"Вчера 23:50":                         "2026-12-24 20:50:00",
		"Сегодня в 00:05":                     "2026-12-24 21:05:00",
		"позавчера, 10:00":                    "2026-12-23 07:00:00",
		"Yesterday at 12:30 AM":               "2026-12-23 21:30:00",
		"Monday at 12:30 p.m.":                "2026-12-21 09:30:00",
		"в пятницу в 10:00":                   "2026-12-18 07:00:00",
		"21 дек 2026, 18:52":                  "2026-12-21 15:52:00",
		"Пн дек 21, 2026 6:52 pm":             "2026-12-21 15:52:00",
		"Ответ #3 : 1 Мая 2026 г., 18:52:25":  "2026-05-01 15:52:25",
		"3\u00a0марта 2026":                   "2026-03-02 21:00:00",
		"Reply 3 December 21, 2026, 06:52 PM": "2026-12-21 15:52:00",
		"21st of Dec '26, 18:52":              "2026-12-21 15:52:00",
		"Dec 31, 18:52":                       "2025-12-31 15:52:00",
		"18:52 21.12.26":                      "2026-12-21 15:52:00",
		"04.03.2024 10:00":                    "2024-03-04 07:00:00",
		"04-03-2024, 10:00 AM":                "2024-04-03 07:00:00",
		"21-12-2026, 18:52":                   "2026-12-21 15:52:00",
		"2026-12-21 18:52:25":                 "2026-12-21 15:52:25",
		"2026-12-21T18:52:25":                 "2026-12-21 15:52:25",
		"2026-12-21T16:52:25+0100":            "2026-12-21 15:52:25",
		"1766500000":                          "2025-12-23 14:26:40",
		"1766500000123":                       "2025-12-23 14:26:40",
		"06-15-2016, 03:03 PM":                "2016-06-15 12:03:00",
		"26/10/13, 03:48 pm":                  "2013-10-26 12:48:00",
		"Вс 5 Янв 2020 - 12:30":               "2020-01-05 09:30:00",
		"Вс Янв 05 2020, 12:30":               "2020-01-05 09:30:00",
		"Mar 5 Juin 2018 03:22":               "2018-06-05 00:22:00",
		"Jeu 5 Juil - 03:22":                  "2026-07-05 00:22:00",
		"Di 5. März 2019, 10:00":              "2019-03-05 07:00:00",
		"mar 5 giu 2018, 03:22":               "",
		"mar 5 giu, 03:22":                    "",
		"5 marraskuuta 2018":                  "",
		"Monday 5 Smarch 2018":                "",
		"36 минут назад":                      "2026-12-24 20:34:00 drifts",
		"2 часа 5 минут назад":                "2026-12-24 19:05:00 drifts",
		"час назад":                           "2026-12-24 20:10:00 drifts",
		"an hour ago":                         "2026-12-24 20:10:00 drifts",
		"3 days ago":                          "2026-12-21 21:10:00 drifts",
		"Less than a minute ago":              "2026-12-24 21:10:00 drifts",
		"":                                    "",
		"30 февраля 2026":                     "",
		"21.12.2026 25:61":                    "",
		"Сообщений: 12":                       "",
	} {
		at, drifts := dates.Read(text)
		got := ""
		if !at.IsZero() {
			got = at.Format(time.DateTime)
		}
		if drifts {
			got += " drifts"
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestYesterdayDoesNotMoveWhenItBecomesADate(t *testing.T) {
	first, _ := Calendar{Now: now, Zone: boardZone}.Read("Вчера 23:50")
	later, _ := Calendar{Now: now.Add(48 * time.Hour), Zone: boardZone}.Read("2026-12-24 23:50")
	if first.IsZero() || !first.Equal(later) {
		t.Errorf("%v became %v", first, later)
	}
}

func FuzzDate(f *testing.F) {
	for _, seed := range []string{"Вчера 23:50", "12-21-2026, 06:52 PM", "21 декабря 2026", "999999 years 5 min ago", "2026-12-21T15:52:25Z"} {
		f.Add(seed)
	}
	dates := Calendar{Now: now, Zone: boardZone}
	f.Fuzz(func(t *testing.T, text string) {
		at, drifts := dates.Read(text)
		if drifts && at.After(now) {
			t.Errorf("%q is ago, yet at %v", text, at)
		}
		if year := at.Year(); year > 1970 && year < 2199 {
			if again, _ := dates.Read(at.In(boardZone).Format("02.01.2006 15:04:05")); !again.Equal(at.Truncate(time.Second)) {
				t.Errorf("%q is %v, which reads back as %v", text, at, again)
			}
		}
	})
}

var (
	now       = time.Date(2026, 12, 24, 21, 10, 0, 0, time.UTC)
	boardZone = time.FixedZone("UTC+03:00", 3*60*60)
)
