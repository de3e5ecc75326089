"""A replay and its review in a terminal."""

LAYOUTS = {
    "ReplaySession": "tui.replay.table:ReplayTable",
    "TrialSession": "tui.replay.table:TrialTable",
    "Reviewing": "tui.replay.review_page:ReviewPage",
}
