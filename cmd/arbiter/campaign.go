package main

import (
	"maps"
	"slices"
	"strings"

	"arbiter/internal/desk/campaign"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/storage"
)

type campaignCommand struct {
	List    campaignListCommand    `cmd:"" default:"1" help:"campaign.help-list"`
	Set     campaignSetCommand     `cmd:"" help:"campaign.help-set"`
	Remove  campaignRemoveCommand  `cmd:"" help:"campaign.help-remove"`
	Restore campaignRestoreCommand `cmd:"" help:"campaign.help-restore"`
	Kit     campaignKitCommand     `cmd:"" help:"kit.help"`
}

type campaignName struct {
	Campaign string `arg:"" help:"campaign.help-name"`
}

func campaignLine(c storage.Campaign) msg.Text {
	rules := []string{c.Rules.Name}
	for _, option := range slices.Sorted(maps.Keys(c.Rules.Options)) {
		rules = append(rules, option+"="+c.Rules.Options[option])
	}
	line := msg.T("campaign.line", "name", c.Name, "rules", strings.Join(rules, " "), "language", string(c.Settings.Language),
		"gms", strings.Join(c.Settings.GMs, ", "), "n", len(c.Sheets.Actors))
	var aliases []string
	for _, alias := range c.Settings.Aliases {
		aliases = append(aliases, alias.Word+"="+alias.Means)
	}
	if aliases == nil {
		return line
	}
	return msg.Join([]msg.Text{line, msg.T("alias.list", "aliases", strings.Join(aliases, ", "))}, "\n")
}

type campaignListCommand struct{}

func (*campaignListCommand) Run(a *app) error {
	d, err := a.desk()
	if err != nil {
		return err
	}
	campaigns, err := d.Campaigns.All(a.ctx)
	if err != nil {
		return err
	}
	list, lines := []publicjson.Campaign{}, []msg.Text{}
	for _, c := range campaigns {
		list, lines = append(list, publicjson.NewCampaign(c)), append(lines, campaignLine(c))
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
	Tag       []string          `sep:";" placeholder:"action=ход,move" help:"campaign.help-tag"`
	Alias     []string          `sep:"none" placeholder:"WORD=MEANING" help:"alias.help-add"`
	Unalias   []string          `sep:"none" placeholder:"WORD" help:"alias.help-remove"`
	Proof     *bool             `negatable:"" help:"campaign.help-proof"`
	GMDice    *bool             `name:"gm-dice" negatable:"" help:"campaign.help-gm-dice"`
	ForumDice *bool             `negatable:"" help:"campaign.help-forum-dice"`
	Style     string            `enum:",compact,full" default:"" placeholder:"compact|full" help:"reply.help-style"`
	VeilNPCs  *bool             `name:"veil-npcs" negatable:"" help:"reply.help-veil"`
	Status    *bool             `negatable:"" help:"reply.help-status"`
	MapGrid   *bool             `negatable:"" help:"picture.help-grid"`
}

func (c *campaignSetCommand) Run(a *app) error {
	d, target, err := castTarget{campaignName: c.campaignName}.find(a)
	if err != nil {
		return err
	}
	var edits []campaign.Edit
	if c.Rules != "" {
		rules, err := a.loadRules(c.Rules)
		if err != nil {
			return err
		}
		edits = append(edits, campaign.UseRules(rules))
	}
	if i := slices.IndexFunc(c.Tag, func(tag string) bool { return !strings.Contains(tag, "=") }); i >= 0 {
		return msg.Err("campaign.bad-tag-flag", "text", c.Tag[i])
	}
	edits = append(edits, campaign.SetOptions(c.Option), campaign.Set(c.settings()))
	for _, word := range c.Unalias {
		edits = append(edits, campaign.Forget(word))
	}
	for _, pair := range c.Alias {
		word, means, ok := strings.Cut(pair, "=")
		if !ok {
			return msg.Err("alias.bad-flag", "text", pair)
		}
		edits = append(edits, campaign.Remember(game.Alias{Word: word, Means: means}))
	}
	changed, err := d.Campaigns.Edit(a.ctx, target.ID, edits...)
	if err != nil {
		return err
	}
	return a.report(publicjson.NewCampaign(changed), campaignLine(changed))
}

func (c *campaignSetCommand) settings() campaign.Settings {
	settings := campaign.Settings{Proof: c.Proof, GMDice: c.GMDice, ForumDice: c.ForumDice, TagNames: map[game.TagKind]string{}}
	settings.VeilNPCs, settings.Status, settings.MapGrid = c.VeilNPCs, c.Status, c.MapGrid
	if c.Style != "" {
		settings.Compact = new(c.Style == "compact")
	}
	if c.Rename != "" {
		settings.Name = &c.Rename
	}
	if c.Language != "" {
		settings.Language = new(msg.Lang(c.Language))
	}
	if c.GM != nil {
		settings.GMs = &c.GM
	}
	for _, tag := range c.Tag {
		kind, names, _ := strings.Cut(tag, "=")
		settings.TagNames[game.TagKind(kind)] += names + ","
	}
	return settings
}
