package main

import (
	"os"
	"strings"

	"arbiter/ingest/forum"
	"arbiter/internal/desk"
	"arbiter/internal/desk/boards"
	"arbiter/internal/desk/inspect"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

type doctorCommand struct {
	Source string `arg:"" optional:"" name:"URL|FILE" help:"doctor.help_source"`
	Save   string `placeholder:"FILE" help:"doctor.help_save"`
}

var levelMarks = map[forum.Level]string{forum.Fine: "✓ ", forum.Warning: "! ", forum.Failure: "✗ "}

func (c *doctorCommand) Run(a *app) error {
	exam, err := c.examine(a)
	if err != nil {
		return err
	}
	if c.Save != "" {
		exam.Findings = append(exam.Findings, c.save(exam.Copy()))
	}
	out := publicjson.Exam{OK: true, Selectors: exam.Selectors}
	if exam.Page != nil {
		out.Engine = exam.Page.Engine
	}
	var lines []string
	for _, f := range exam.Findings {
		out.OK = out.OK && f.Level != forum.Failure
		out.Findings = append(out.Findings, publicjson.ExamFinding{Level: f.Level, Message: f.Text.In(a.lang)})
		lines = append(lines, levelMarks[f.Level]+f.Text.In(a.lang))
	}
	if err := a.report(out, msg.Raw(strings.Join(lines, "\n"))); err != nil || out.OK {
		return err
	}
	return msg.Err("doctor.failed")
}

func (c *doctorCommand) examine(a *app) (exam forum.Exam, err error) {
	switch {
	case c.Source == "" && c.Save != "":
		return exam, usageError{msg.Err("doctor.save_what")}
	case c.Source == "":
		return forum.Exam{Findings: inspect.ExamineConfig(a.ctx, a.config)}, nil
	case !inspect.IsAddress(c.Source):
		data, from, err := inspect.SavedPage(a.config, c.Source, "")
		if err != nil {
			return exam, err
		}
		return forum.Examine(data, from), nil
	}
	// Settings saved at the web desk count too, but no database is made just to look for them.
	if _, err := os.Stat(a.config.Database); err == nil {
		err = a.atDesk(func(d *desk.Desk) (err error) {
			exam, err = d.Boards.Examine(a.ctx, c.Source)
			return err
		})
		return exam, err
	}
	client, err := boards.NewClient(a.config, c.Source)
	if err != nil {
		return exam, err
	}
	return client.Examine(a.ctx, c.Source), nil
}

func (c *doctorCommand) save(page []byte) forum.Finding {
	if page == nil {
		return forum.Finding{Level: forum.Failure, Text: msg.T("doctor.nothing_to_save")}
	}
	if err := os.WriteFile(c.Save, page, 0o600); err != nil {
		return forum.Finding{Level: forum.Failure, Text: msg.T("doctor.not_saved", "file", c.Save, "cause", err)}
	}
	return forum.Finding{Level: forum.Fine, Text: msg.T("doctor.saved", "file", c.Save)}
}
