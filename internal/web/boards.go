package web

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/boards"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type boardView struct {
	boards.Settings
	Engines []string
	// Publish and Delay are as they apply; the latter is in seconds, or empty for the usual one.
	Publish bool
	Delay   *int
	Version formVersion
	// Blocked is why Arbiter does not log in just now, if so.
	Blocked msg.Text
	// Topic is the address of one that is watched on the board, if any is.
	Topic string
}

var boardPage = newPage[boardView]("board", inSettings, campaignParts)

func boardPath(root string) string { return "/boards?url=" + url.QueryEscape(root) }

func showBoard(v *visit) error {
	settings, err := v.desk.Boards.Settings(v.ctx, v.field("url"))
	if err != nil {
		return err
	}
	view := boardView{Settings: settings, Engines: forum.Engines(), Publish: *cmp.Or(settings.File.Publish, &settings.Saved.Publish),
		Version: v.versionOf(settings.Saved, boardPath(settings.Saved.URL))}
	if delay := cmp.Or(settings.File.Delay, settings.Saved.Delay); delay != nil {
		view.Delay = new(int(delay.Round(time.Second).Seconds()))
	}
	board, err := v.desk.Boards.At(v.ctx, settings.Saved.URL)
	if err != nil {
		return err
	}
	if blocked := board.LoginBlock(); blocked != nil && v.refusal == nil {
		view.Blocked = msg.Desk.Explain(blocked)
	}
	if view.Topic, err = v.desk.Boards.TopicOn(v.ctx, settings.Saved.URL); err != nil {
		return err
	}
	return boardPage.show(v, view)
}

func saveBoard(v *visit) error {
	file, _ := v.desk.Config.Forum(v.field("url"))
	done, loggedIn := msg.T("web.saved"), false
	err := v.desk.Boards.Change(v.ctx, v.field("url"), func(board *storage.Board, secret *storage.Secret) error {
		if err := v.hasSeen(*board); err != nil {
			return err
		}
		was := *board
		if err := readBoard(v, board); err != nil {
			return err
		}
		readSecret(v, secret)
		if file.Publish == nil {
			board.Publish = v.checked("publish")
		}
		if err := cmp.Or(v.desk.Boards.CheckLogin(*board, *secret), boards.CheckSaved(*board)); err != nil {
			return err
		}
		newLogin := v.text("password")+v.field("cookie") != "" || board.Username != was.Username || board.Publish && !was.Publish
		if !newLogin {
			return nil
		}
		switch err := v.desk.Boards.TryLogin(v.ctx, *board, *secret); {
		case err == nil:
			done, loggedIn = msg.T("settings.login-works"), true
		case errors.Is(err, forum.ErrLoginRefused):
			return msg.Err("settings.login-refused", "cause", err)
		case !errors.Is(err, boards.ErrNoLogin):
			done = msg.T("settings.login-untried", "cause", err)
		}
		return nil
	})
	if err == nil && loggedIn {
		err = v.desk.Boards.ForgetErrors(v.ctx, v.field("url"))
	}
	if err != nil {
		return v.refuse(err, showBoard)
	}
	v.desk.Daemon.Poke()
	return v.done(boardPath(v.field("url")), done)
}

// readBoard leaves alone what the form did not send: a locked field is not sent.
func readBoard(v *visit, board *storage.Board) (err error) {
	sent := v.r.PostForm.Has
	for name, field := range map[string]*string{
		"timezone": &board.Timezone, "username": &board.Username, "engine": &board.Engine, "charset": &board.Charset,
	} {
		if sent(name) {
			*field = v.field(name)
		}
	}
	var seconds int
	for name, field := range map[string]*int{"max-reply": &board.MaxReply, "multiplier": &board.DiceMultiplier, "delay": &seconds} {
		if sent(name) && err == nil {
			*field, err = v.number(name)
		}
	}
	if sent("selectors") && err == nil {
		board.Selectors, err = readSelectors(v.lines("selectors"))
	}
	if v.field("delay") != "" {
		board.Delay = new(time.Duration(seconds) * time.Second)
	} else if sent("delay") {
		board.Delay = nil
	}
	return err
}

// readSecret keeps a secret whose field is left empty, since none is ever shown back.
func readSecret(v *visit, secret *storage.Secret) {
	if v.checked("forget") {
		*secret = storage.Secret{}
	}
	secret.Password, secret.Cookie = cmp.Or(v.text("password"), secret.Password), cmp.Or(v.field("cookie"), secret.Cookie)
}

func readSelectors(lines []string) (selectors map[string]string, err error) {
	for _, line := range lines {
		name, selector, ok := strings.Cut(line, "=")
		if !ok {
			return nil, msg.Err("settings.bad-selector", "line", line)
		}
		if selectors == nil {
			selectors = map[string]string{}
		}
		selectors[strings.TrimSpace(name)] = strings.TrimSpace(selector)
	}
	return selectors, nil
}

// SchemeAdvice is for a survey of an address that gave no page at all.
func (view startView) SchemeAdvice() msg.Text {
	if view.Survey.Page != nil || view.Survey.HasPage() {
		return msg.Text{}
	}
	return boards.SchemeAdvice(view.Address)
}
