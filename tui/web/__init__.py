"""The page that friends play on: a third front on `play`."""
