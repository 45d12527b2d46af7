package main

// commandLine lists the commands. Help texts are catalogue keys.
type commandLine struct {
	globals

	Demo     demoCommand     `cmd:"" help:"cli.demo"`
	Watch    watchCommand    `cmd:"" help:"cli.watch"`
	Sync     syncCommand     `cmd:"" help:"cli.sync"`
	Serve    serveCommand    `cmd:"" help:"cli.serve"`
	Status   statusCommand   `cmd:"" help:"cli.status"`
	Drafts   draftsCommand   `cmd:"" help:"cli.drafts"`
	Cast     castCommand     `cmd:"" help:"cli.cast"`
	Campaign campaignCommand `cmd:"" help:"cli.campaign"`
	Episode  episodeCommand  `cmd:"" help:"cli.episode"`
	People   peopleCommand   `cmd:"" help:"people.help"`
	Bin      binCommand      `cmd:"" help:"cli.bin"`
	Battle   battleCommand   `cmd:"" help:"cli.battle"`
	Moderate moderateCommand `cmd:"" help:"cli.moderate"`
	Section  sectionCommand  `cmd:"" help:"cli.section"`
	Publish  publishCommand  `cmd:"" help:"cli.publish"`
	Read     readCommand     `cmd:"" help:"cli.read"`
	Try      tryCommand      `cmd:"" help:"cli.try"`
	Roll     rollCommand     `cmd:"" help:"cli.roll"`
	Odds     oddsCommand     `cmd:"" help:"cli.odds"`
	Verify   verifyCommand   `cmd:"" help:"cli.verify"`
	Rules    rulesCommand    `cmd:"" help:"cli.rules"`
	Archive  archiveCommand  `cmd:"" help:"cli.archive"`
	Import   importCommand   `cmd:"" help:"cli.import"`
	Search   searchCommand   `cmd:"" help:"cli.search"`
	Backup   backupCommand   `cmd:"" help:"cli.backup"`
	Restore  restoreCommand  `cmd:"" help:"cli.restore"`
	Doctor   doctorCommand   `cmd:"" help:"cli.doctor"`
	Version  versionCommand  `cmd:"" help:"cli.version"`
}

type globals struct {
	Config string `help:"cli.config" placeholder:"FILE" env:"ARBITER_CONFIG"`
	JSON   bool   `help:"cli.json" name:"json"`
	Lang   string `help:"cli.lang" placeholder:"ru|en" enum:",ru,en" default:"" env:"ARBITER_LANG"`
}
