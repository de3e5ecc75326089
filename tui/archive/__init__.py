"""The saved games, the ranking and the statistics in a terminal."""

LAYOUTS = {
    "SavedGames": "tui.archive.browser:SavedGamesPage",
    "OpenFile": "tui.archive.file_picker:FilePicker",
    "Ranking": "tui.archive.ranking:RankingPage",
    "Statistics": "tui.archive.statistics:StatisticsPage",
}
