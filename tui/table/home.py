from tui.play.table_keys import HINT, UNDO  # noqa
from tui.table.page import Table as HomeTable  # noqa
