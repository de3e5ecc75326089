"""What the games' tables share in a terminal: the page, the log, the game menu and the result."""

LAYOUTS = {
    "Session": "tui.table.page:Table",
    "GameMenu": "tui.table.menu:GameMenuDialog",
    "Log": "tui.table.log:LogDialog",
    "RuleBook": "tui.table.rule_book:RuleBookPage",
}
