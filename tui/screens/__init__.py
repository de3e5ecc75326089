"""The pages around the tables: title, set-up, settings and the like."""

LAYOUTS = {"Looks": "tui.screens.looks:LooksPicker"}
