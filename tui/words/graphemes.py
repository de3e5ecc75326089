"""What a reader takes for one character, such as a flag or an accented letter."""

import re

_MAY_JOIN = re.compile(
    "[^ -\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u20a0-\u20bf\u2100-\u2bff"
    "\u3000-\u3029\u3030-\u3098\u309b-\u30ff\u4e00-\u9fff\uff01-\uff9d\ufffd]"
)


def is_simple(text: str) -> bool:
    """Whether each character stands alone, and terminals agree on its width."""
    return not _MAY_JOIN.search(text)


def graphemes(text: str) -> list[str]:
    if is_simple(text):
        return list(text)
    from wcwidth import iter_graphemes  # Slow to import, and neither language's own text needs it.

    return list(iter_graphemes(text))
