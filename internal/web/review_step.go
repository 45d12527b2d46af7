package web

import (
	"cmp"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// stepView is a post beside its rulings.
type stepView struct {
	target
	draft.Step
	Anchor   string
	URL      string
	Body     post.Node
	Deleted  bool
	Rulings  []actionView
	Declare  *declareView
	Findings []findingView
	// Suggestions are for an untagged post, best first.
	Suggestions []suggestionView
	// Legend is set if the words of a tag are marked on this side.
	Legend bool
}

func (r reviewer) step(step draft.Step) stepView {
	view := stepView{target: r.at, Step: step}
	if p := step.Post; p != nil {
		view.Anchor, view.URL, view.Deleted = "post-"+p.ID, r.postURL(p.ID), !p.Deleted.IsZero()
		view.Body, view.Declare, view.Findings = markTags(p.Body), r.declare(p.ID), r.findings(p.ID)
		view.Suggestions = r.suggestions(p.ID)
	} else {
		view.Anchor = "own-" + step.Actions[0].Source
	}
	for _, action := range step.Actions {
		view.Rulings = append(view.Rulings, r.action(action))
	}
	if step.Post != nil && step.Diff == nil {
		view.Body = markSpans(view.Body, view.Rulings)
	}
	view.Legend = slices.ContainsFunc(view.Rulings, func(a actionView) bool { return a.InPost || step.Post == nil && a.Spans != nil })
	return view
}

var tagText = idle.Regexp(`(\[\s*\pL[^\[\]]*\])([^\[\]]*)(\[\s*/[^\[\]]+\])`)

// markTags returns a post with what looks like a tag set off from the story.
func markTags(n post.Node) post.Node {
	if n.Kind == post.Code {
		return n
	}
	if n.Kind != post.Text {
		n.Children = slices.Clone(n.Children)
		for i, child := range n.Children {
			n.Children[i] = markTags(child)
		}
		return n
	}
	badge := func(class string, inside ...post.Node) post.Node {
		return post.Node{Kind: post.Badge, Attr: class, Children: inside}
	}
	text := func(from, to int) post.Node { return post.Node{Text: n.Text[from:to]} }
	marked, done := post.Node{Kind: post.Root}, 0
	for _, at := range tagText().FindAllStringSubmatchIndex(n.Text, -1) {
		tag := badge("tag", badge("bracket", text(at[2], at[3])), text(at[4], at[5]), badge("bracket", text(at[6], at[7])))
		marked.Children, done = append(marked.Children, text(done, at[0]), tag), at[1]
	}
	marked.Children = append(marked.Children, text(done, len(n.Text)))
	return marked
}

// actionView is one action with its ruling and the means to correct it.
type actionView struct {
	target
	draft.Action
	// Wording is what is ruled: the tag, or the GM's reading of it.
	Wording   game.Reading
	Corrected bool
	// Spans say what became of its words. InPost is set if the post shows them.
	Spans  []game.Span
	InPost bool
	// Lesson is a word that the campaign could learn from the GM's rewording.
	Lesson game.Alias
	// Tone colours the outcome.
	Tone    string
	Sums    []sumView
	Effects []msg.Text
	Choices []choiceView
	Sheet   *sheetView
	Orders  []lineView
	// Words is the GM's narration after the ruling.
	Words   string
	Instead *insteadView
	GMDice  bool
	// AmendURL begins an amendment to an approved ruling.
	AmendURL string
	Revoked  bool
}

// sumView holds the terms that add up to one thing.
type sumView struct {
	Name  msg.Text
	Terms []termView
}

type termView struct {
	game.Term
	Figure string
	// Bare is a term that is named as its sum is.
	Bare bool
}

func (r reviewer) action(action draft.Action) actionView {
	view := actionView{target: r.at.on(action.Source), Action: action, Wording: *cmp.Or(action.Correction.Reading, &action.Reading),
		Words: r.Story.After[action.Source], GMDice: r.Campaign.Settings.GMDice, Orders: r.lines(action.Source)}
	c := action.Correction
	view.Revoked = r.Context.Revoked[action.Source]
	view.Corrected = c.Reading != nil || c.Outcome != "" || len(c.Values)+len(c.Off)+len(c.Added)+len(c.Dice)+len(c.Picks)+len(c.Waived) > 0
	view.Open = view.Open && action.Source != ""
	view.Instead = r.instead(action)
	ruling := action.Ruling
	if ruling == nil {
		return view
	}
	view.Spans, view.Lesson = ruling.Spans, r.Lessons[action.Source]
	view.Tone, view.Sums, view.Effects = toneOf(*ruling, ruling.Outcome.ID), sums(ruling.Terms), effectTexts(ruling.Effects)
	for _, choice := range ruling.Choices {
		answeredLater := choice.Pending && r.at.Open && !r.stillPending(choice)
		if !answeredLater && (len(choice.Chosen) > 0 || choice.Pending || choice.Optional && view.Open) {
			view.Choices = append(view.Choices, choiceView{Choice: choice, target: view.target})
		}
	}
	if ruling.Sheet != nil {
		view.Sheet = r.sheet(*ruling.Sheet)
	}
	if r.Stands() && r.Episode.Closed.IsZero() && action.Source != "" {
		view.AmendURL = openDraftPath(r.Episode.ID) + "?amend=" + url.QueryEscape(action.Source) + "#amend"
	}
	return view
}

func sums(terms []game.Term) (sums []sumView) {
	for _, term := range terms {
		view := termView{
			Term: term, Figure: msg.Signed(term.Value), Bare: strings.EqualFold(term.Label.EN, term.Sum.EN) && !term.Sum.IsZero(),
		}
		i := slices.IndexFunc(sums, func(s sumView) bool { return s.Name == term.Sum })
		if i < 0 {
			i, sums = len(sums), append(sums, sumView{Name: term.Sum})
			if !term.Sum.IsZero() { // an armour class starts from a figure, not from a bonus
				view.Figure = strings.TrimPrefix(view.Figure, "+")
			}
		}
		if term.Working == view.Figure+"+" { // a threshold
			view.Figure, view.Working = term.Working, ""
		}
		sums[i].Terms = append(sums[i].Terms, view)
	}
	return sums
}

func effectTexts(effects []game.Effect) (texts []msg.Text) {
	for _, e := range effects {
		if !e.Quiet && e.Kind != game.ChoiceEffect {
			texts = append(texts, draft.EffectText(e))
		}
	}
	return texts
}

type choiceView struct {
	game.Choice
	target
}

// Times counts how often an option is chosen.
func (c choiceView) Times(option string) int {
	return len(slices.DeleteFunc(slices.Clone(c.Chosen), func(id string) bool { return id != option }))
}

// sheetView is a sheet that a player proposes.
type sheetView struct {
	game.Actor
	Lines    []msg.Text
	Accepted bool
}

func (r reviewer) sheet(sheet game.Actor) *sheetView {
	view := &sheetView{Actor: sheet}
	if known := r.Campaign.Sheets.Actor(sheet.Name); known != nil {
		view.Accepted = reflect.DeepEqual(known.Revised(sheet), known.Revised(game.Actor{}))
	}
	names := map[string]msg.Text{}
	for _, value := range r.rules.Values {
		names[value.ID] = value.Name
	}
	for _, key := range slices.Sorted(maps.Keys(sheet.Values)) {
		view.Lines = append(view.Lines, msg.Join([]msg.Text{
			cmp.Or(names[key], msg.Raw(key)), msg.Raw(strconv.Itoa(sheet.Values[key])),
		}, " "))
	}
	for _, tag := range r.rules.Tags {
		names[tag.ID] = tag.Name
	}
	for _, key := range slices.Concat(sheet.Tags, sheet.Items) {
		view.Lines = append(view.Lines, cmp.Or(names[key], msg.Raw(key)))
	}
	return view
}
