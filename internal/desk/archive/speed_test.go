package archive_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"arbiter/ingest"
	"arbiter/internal/desk/archive"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/render"
	"arbiter/storage"
)

// longEpisode has rounds of four tagged posts of about 2 KB, and a posted reply to each.
func longEpisode(b *testing.B, posts int) shelf {
	g := newTable(b)
	for range 4 {
		g.post("Сойка", "[действие]Подобраться к башне; Ловкость ×3; шум прибоя +10[/действие]")
	}
	model := g.approve(1, game.Narration{Opening: "На галерее вспыхивает спичка."})
	if len(model.Reply.Verdict.Rulings) != 4 {
		b.Fatal(model.Markdown)
	}
	random := rand.New(rand.NewPCG(1, 2))
	words := strings.Fields("маяк паром песок прибой ветер башня винтовка лодка рыбаки стартер галерея дюны спичка рация миномёт туман ночь идёт смотрит молчит ждёт и на под за")
	prose := func() (text string) {
		for i := range 180 {
			if text += words[random.IntN(len(words))] + " "; i%45 == 44 {
				text += "[i]конец[/i].\n\n"
			}
		}
		return text
	}
	must(b, g.Store.Write(b.Context(), func(tx *storage.Tx) error {
		for round := range posts/5 - 1 {
			d := model
			d.ID, d.Status, d.Mark, d.Reply.Round = 0, storage.DraftPosted, fmt.Sprintf("%08d", round), round+2
			var p storage.PostRecord
			for i := range 5 {
				n := 100 + round*5 + i
				p = storage.PostRecord{Post: storage.Post{Episode: 1, Position: int64(n) << 20}}
				p.ID, p.Author, p.AuthorID, p.Time = fmt.Sprint(n), "Сойка", model.Work.Posts[0].AuthorID, time.Unix(1.7e9+int64(n)*3600, 0)
				if i == 4 {
					p.Author, p.AuthorID, p.Body = "Смотритель", "gm", post.FromBBCode(prose()+render.BBCode(d.Markdown, render.DialectOf("phpbb")))
				} else {
					ruling := &d.Reply.Verdict.Rulings[i]
					ruling.Post, ruling.Source = p.ID, "p"+p.ID+".1"
					p.Body = post.FromBBCode(prose() + "[действие]" + model.Work.Entries[i].Text + "[/действие]")
					p.Declarations, p.Taken, p.Slots = 1, true, []storage.Slot{{Source: ruling.Source, Tag: ingest.Tags(p.Body, nil)[0], Answered: true}}
				}
				must(b, tx.RestorePost(&p, nil))
			}
			must(b, tx.SaveDraft(&d))
			must(b, tx.SaveReplyPost(d.ID, 1, p.Row))
			must(b, tx.Append(storage.LedgerEntry{Episode: 1, Draft: d.ID, Kind: storage.Approval}))
		}
		return nil
	}))
	return g.shelf
}

// watchMemory reports the most that the runtime held from the system during work.
func watchMemory(b *testing.B, work func()) {
	debug.FreeOSMemory()
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	done, peak := make(chan bool), make(chan uint64)
	go func() {
		var most uint64
		for {
			metrics.Read(samples)
			most = max(most, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	}()
	work()
	close(done)
	b.ReportMetric(float64(<-peak)/1e6, "peak-MB")
}

func BenchmarkExport(b *testing.B) {
	for _, posts := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(posts), func(b *testing.B) {
			s := longEpisode(b, posts)
			run := func(format archive.Format, edition archive.Edition) {
				b.Run(string(format)+"-"+string(edition), func(b *testing.B) {
					path := filepath.Join(b.TempDir(), "book")
					watchMemory(b, func() {
						for b.Loop() {
							_, err := s.Archives.With(b.Context(), func(a *archive.Archiver) error {
								return a.Save(b.Context(), archive.Request{Episode: 1, Format: format, Edition: edition}, path)
							})
							must(b, err)
						}
					})
					info, err := os.Stat(path)
					must(b, err)
					b.ReportMetric(float64(info.Size())/1e6, "file-MB")
				})
			}
			for _, format := range archive.Formats() {
				run(format, archive.Players)
			}
			run(archive.JSON, archive.GM)
			run(archive.EPUB, archive.Story)
		})
	}
}
