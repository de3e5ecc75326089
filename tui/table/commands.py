from tui.play.table_keys import HELP, LOG, PAUSE  # noqa
