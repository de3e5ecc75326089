"""Says templates, refusals and errors in the user's language, as styled lines."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil
from typing import Any

from engine.core.errors import GameError
from engine.core.phrases import PLAIN, Phrase, Vocabulary, pieces
from tui.prefs.settings import settings
from tui.words.i18n import N_, _, ngettext
from tui.words.line import Line, folded, styled


def money(amount: int) -> str:
    return f"{'−' if amount < 0 else ''}{settings.currency}{abs(amount):,}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def signed(amount: int, text: str | None = None) -> Line:
    """A gain or a loss, told by its sign as well as its colour. `text` is how its size reads."""
    sign, colour = ("+", "good") if amount > 0 else ("−", "bad") if amount < 0 else ("", "dim")
    return styled(f"{sign}{abs(amount) if text is None else text}", colour)


def signed_money(amount: int) -> Line:
    return signed(amount, money(abs(amount)))


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def time_left(seconds: float) -> Line:
    return say("{time} left", time=clock_face(seconds))


def local_time(date: str) -> str:
    try:
        return datetime.fromisoformat(date).astimezone().isoformat(" ")[:16]
    except (OverflowError, OSError, ValueError):
        return date[:10]


def listed(items: Sequence[object]) -> Line:
    """A, B and C."""
    if len(items) < 2:
        return Line(*items)
    if len(items) == 2:
        return say("{first} and {last}", first=items[0], last=items[1])
    return say("{several} and {last}", several=Line.join(_(", "), items[:-1]), last=items[-1])


WORDS: Vocabulary = {**PLAIN, "money": money, "player": lambda seat: say("seat {number}", number=seat)}
"""The kinds of placeholder that need no table. A table's narrator adds names, squares and tiles."""


def _filled(template: str, values: dict[str, Any], vocabulary: Vocabulary) -> Line:
    parts = pieces(template, values, vocabulary)
    return Line(*[tell(part, vocabulary) if isinstance(part, Phrase | GameError) else part for part in parts])


def say(template: str, vocabulary: Vocabulary = WORDS, /, **values: Any) -> Line:
    """Translate a template and fill it: `say("Buy for {price:money}", price=200)`. Values may be lines."""
    return _filled(_(template), values, vocabulary)


def say_n(singular: str, plural: str, count: int, vocabulary: Vocabulary = WORDS, /, **values: Any) -> Line:
    """As `say`, in the form that suits `count`, which is also a placeholder."""
    return _filled(ngettext(singular, plural, count), {"count": count, **values}, vocabulary)


def tell(fact: Phrase | GameError, vocabulary: Vocabulary = WORDS) -> Line:
    """A refusal, a remark or an error."""
    if isinstance(fact, GameError):
        return _filled(_(fact.template), fact.values, vocabulary)
    return _filled(_(fact.template), vars(fact), {**fact.vocabulary, **vocabulary})


def whole_number(text: str) -> int:
    """As people type a sum: "1,200" and "$50" are numbers."""
    digits = folded(text).removeprefix(folded(settings.currency)).replace(",", "").strip()
    if not (digits.isdecimal() and len(digits) < 10):
        raise GameError(N_("{text:quoted} is not a whole number."), text=text)
    return int(digits)


def brief_name(name: str) -> str:
    """ "Player 2" as "P2", since cutting it would lose the number. Any other name stays."""
    numbered = name[-1:].isdecimal() and name == _("Player {number}").format(number=name[-1])
    return _("P{number}").format(number=name[-1]) if numbered else name
