package forum

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/post"
)

// attachedPages each hold one post, with COUNT for a number of downloads and VISIT for a session's id.
var attachedPages = map[string]struct {
	page string
	want []string
}{
	"phpbb": {`<div id="p1" class="post"><dl class="postprofile"><dt><a class="username">Alder</a></dt></dl><div class="postbody">
<p class="author">by <strong><a class="username">Alder</a></strong></p>
<div class="content">See <div class="inline-attachment"><dl class="file"><dt>
<a class="postlink" href="./download/file.php?id=1&amp;sid=VISIT">[roll]1d6[/roll].txt</a></dt><dd>Downloaded COUNT times</dd></dl></div></div>
<dl class="attachbox"><dt>Attachments</dt><dd><dl class="thumbnail"><dt><a href="./download/file.php?id=2&amp;sid=VISIT&amp;mode=view">
<img class="postimage" src="./download/file.php?id=2&amp;t=1" alt="ford.png" title="Viewed COUNT times"></a></dt><dd>[roll]1d8[/roll]</dd></dl>
<dl class="file"><dt class="attach-image"><img class="postimage" src="./download/file.php?id=3" alt="mill.png"></dt></dl></dd></dl></div></div>`,
		[]string{"download/file.php?id=1 [roll]1d6[/roll].txt", "download/file.php?id=2&mode=view ford.png", "download/file.php?id=3 mill.png"}},
	"mybb": {`<div id="posts"><div class="post" id="post_1"><div class="post_author"><div class="author_information"><span class="largetext">
<a href="member.php?uid=2">Alder</a></span></div></div><div class="post_content"><div class="post_body" id="pid_1">See
<a href="attachment.php?aid=1">[roll]1d6[/roll].txt</a> (Size: 2 KB / Downloads: COUNT) now</div>
<fieldset><a href="attachment.php?aid=2"><img src="attachment.php?thumbnail=2" class="attachment" alt=""
title="Filename: ford.png&#13;Size: 9 KB&#13;COUNT minutes ago"></a></fieldset>
<div class="signature"><a href="attachment.php?aid=9">mine</a></div></div></div></div>`,
		[]string{"attachment.php?aid=1 [roll]1d6[/roll].txt", "attachment.php?aid=2 ford.png"}},
	"smf": {`<div id="forumposts"><div class="windowbg" id="msg1"><div class="post_wrapper"><div class="poster"><h4><a>Alder</a></h4></div>
<div class="postarea"><div class="post"><div class="inner" data-msgid="1" id="msg_1">See</div></div><div id="msg_1_footer" class="attachments">
<a href="index.php?PHPSESSID=VISIT&amp;action=dlattach;attach=2;image"><img src="index.php?action=dlattach;attach=3;image" class="atc_img"></a>
<a href="index.php?action=dlattach;attach=2"><img src="clip.png" alt="*">&nbsp;ford.png</a> viewed COUNT times</div></div></div></div></div>`,
		[]string{"index.php?action=dlattach;attach=2 ford.png"}},
	"xenforo": {`<article class="message message--post" data-author="Alder" data-content="post-1"><article class="message-body">
<div class="bbWrapper">See <a href="/attachments/mill-png.6/"><img src="/data/attachments/0/6.jpg" class="bbImage" alt="mill.png"></a></div></article>
<section class="message-attachments"><a href="/attachments/ford-png.7/"><img src="/data/attachments/0/7.jpg" alt="ford.png"></a> Views: COUNT
<a href="/attachments/mill-png.6/">mill.png</a></section></article>`,
		[]string{"attachments/mill-png.6/ mill.png", "attachments/ford-png.7/ ford.png"}},
	"vbulletin3": {`<div id="posts"><table class="tborder" id="post1"><tr><td><div id="postmenu_1"><a class="bigusername">Alder</a></div></td>
<td id="td_post_1"><div id="post_message_1">See</div><fieldset class="fieldset"><img class="inlineimg" src="pdf.gif">
<a href="attachment.php?s=VISIT&amp;attachmentid=4">rules.pdf</a> (9 KB, COUNT views)</fieldset></td></tr></table></div>`,
		[]string{"attachment.php?attachmentid=4 rules.pdf"}},
	"invision": {`<article class="cPost ipsComment" id="elComment_1"><aside><h3 class="cAuthorPane_author"><a>Alder</a></h3></aside>
<div data-role="commentContent">See <a class="ipsAttachLink ipsAttachLink_image" href="/uploads/ford.png">
<img data-fileid="2" src="/uploads/ford.thumb.png" alt="ford.png"></a></div></article>`, []string{"uploads/ford.png ford.png"}},
}

func TestAttachmentsAreReadInFullAndAreNoWords(t *testing.T) {
	for engine, c := range attachedPages {
		read := func(count int) post.Node {
			page := strings.NewReplacer("COUNT", fmt.Sprint(count), "VISIT", fmt.Sprintf("%032d", count)).Replace(c.page)
			got, err := Parse([]byte("<html><body>"+page+"</body></html>"), Source{URL: "https://rpg.test/topic", Board: Board{Engine: engine}})
			if err != nil {
				t.Fatalf("%s: %v", engine, err)
			}
			return got.Posts[0].Body
		}
		body := read(1)
		var files []string
		body.EachFile(func(n post.Node) {
			files = append(files, strings.TrimPrefix(n.File, "https://rpg.test/")+" "+n.FileName())
		})
		if !slices.Equal(files, c.want) {
			t.Errorf("%s: got %q", engine, files)
		}
		if post.Hash(body) != post.Hash(read(25)) || strings.Contains(body.OwnText(), "roll") {
			t.Errorf("%s: the forum's words count as the author's: %+v", engine, body)
		}
	}
}

func TestDiscoursesUploadsAreAttachments(t *testing.T) {
	read, err := scrape.FragmentReader("discourse", Source{URL: "https://rpg.test/t/1"})
	if err != nil {
		t.Fatal(err)
	}
	body, _ := read(`<a class="lightbox" href="/uploads/original/a.png"><img src="/uploads/optimized/a.png" alt="ford" data-base62-sha1="a">
<div class="meta">900×600</div></a> <a class="attachment" href="/uploads/short-url/b.pdf">rules.pdf</a> (9 KB)`)
	var files []string
	body.EachFile(func(n post.Node) { files = append(files, n.File+" "+n.FileName()) })
	if !slices.Equal(files, []string{"https://rpg.test/uploads/original/a.png ford", "https://rpg.test/uploads/short-url/b.pdf rules.pdf"}) {
		t.Errorf("got %q", files)
	}
}
