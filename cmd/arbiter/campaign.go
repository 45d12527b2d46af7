package main

import (
	"maps"
	"slices"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type campaignCommand struct {
	List campaignListCommand `cmd:"" default:"1" help:"campaign.help-list"`
	Set  campaignSetCommand  `cmd:"" help:"campaign.help-set"`
}

type campaignName struct {
	Campaign string `arg:"" help:"campaign.help-name"`
}

type campaignJSON struct {
	Name      string            `json:"name"`
	Rules     string            `json:"rules"`
	Options   map[string]string `json:"options"`
	Language  string            `json:"language"`
	GMs       []string          `json:"gms"`
	Proof     bool              `json:"proof"`
	GMDice    bool              `json:"gm_dice"`
	ForumDice bool              `json:"forum_dice"`
}

func describeCampaign(c storage.Campaign) (campaignJSON, msg.Text) {
	s := c.Settings
	described := campaignJSON{Name: c.Name, Rules: c.Rules.Name, Options: map[string]string{}, Language: string(s.Language),
		GMs: orNone(s.GMs), Proof: !s.NoProof, GMDice: s.GMDice, ForumDice: s.ForumDice}
	maps.Copy(described.Options, c.Rules.Options)
	rules := []string{c.Rules.Name}
	for _, option := range slices.Sorted(maps.Keys(c.Rules.Options)) {
		rules = append(rules, option+"="+c.Rules.Options[option])
	}
	return described, msg.T("campaign.line", "name", c.Name, "rules", strings.Join(rules, " "), "language", described.Language,
		"gms", strings.Join(s.GMs, ", "), "n", len(c.Sheets.Actors))
}

type campaignListCommand struct{}

func (*campaignListCommand) Run(a *app) error {
	campaigns, err := stored(a, (*storage.Tx).Campaigns)
	if err != nil {
		return err
	}
	list, lines := []campaignJSON{}, []msg.Text{}
	for _, c := range campaigns {
		described, line := describeCampaign(c)
		list, lines = append(list, described), append(lines, line)
	}
	if len(lines) == 0 {
		lines = append(lines, msg.T("campaign.none"))
	}
	return a.report(list, msg.Join(lines, "\n"))
}

type campaignSetCommand struct {
	campaignName
	Rename    string            `placeholder:"NAME" help:"campaign.help-rename"`
	Rules     string            `placeholder:"R" help:"campaign.help-rules"`
	Option    map[string]string `placeholder:"K=V" help:"campaign.help-option"`
	Language  string            `enum:",ru,en" default:"" placeholder:"ru|en" help:"campaign.help-language"`
	GM        []string          `name:"gm" sep:"none" placeholder:"ACCOUNT" help:"campaign.help-gm"`
	Tag       map[string]string `placeholder:"action=ход,move" help:"campaign.help-tag"`
	Proof     *bool             `negatable:"" help:"campaign.help-proof"`
	GMDice    *bool             `name:"gm-dice" negatable:"" help:"campaign.help-gm-dice"`
	ForumDice *bool             `negatable:"" help:"campaign.help-forum-dice"`
}

func (c *campaignSetCommand) Run(a *app) error {
	campaign, err := castTarget{campaignName: c.campaignName}.find(a)
	if err != nil {
		return err
	}
	err = draft.New(a.opened).ChangeCampaign(a.ctx, campaign.ID, func(stored *storage.Campaign) error {
		err := c.change(stored)
		campaign = *stored
		return err
	})
	if err != nil {
		return err
	}
	return a.report(describeCampaign(campaign))
}

func (c *campaignSetCommand) change(campaign *storage.Campaign) (err error) {
	if c.Rename != "" {
		campaign.Name = c.Rename
	}
	if c.Rules != "" {
		if campaign.Rules, err = draft.LoadRules(c.Rules, nil); err != nil {
			return err
		}
	}
	options := map[string]string{}
	maps.Copy(options, campaign.Rules.Options)
	maps.Copy(options, c.Option)
	maps.DeleteFunc(options, func(_, value string) bool { return value == "" })
	campaign.Rules.Options = options

	settings := &campaign.Settings
	if c.Language != "" {
		settings.Language = msg.Lang(c.Language)
	}
	if c.GM != nil {
		settings.GMs = c.GM
	}
	for kind, names := range c.Tag {
		if err := draft.RenameTag(settings, game.TagKind(kind), names); err != nil {
			return err
		}
	}
	if c.Proof != nil {
		settings.NoProof = !*c.Proof
	}
	if c.GMDice != nil {
		settings.GMDice = *c.GMDice
	}
	if c.ForumDice != nil {
		settings.ForumDice = *c.ForumDice
	}
	return nil
}
