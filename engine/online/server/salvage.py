"""Mends a stored game that does not replay, keeping all of it that does."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from engine.core.registry import game_names
from engine.online.server.damage import UNREADABLE, passes
from engine.online.server.database import Statement
from engine.online.server.journal import replay
from engine.online.server.seating import Seating
from engine.online.server.store import Store
from engine.online.wire.terms import new_match
from engine.record import Record
from engine.record_file import record_data

Entry = dict[str, Any]


def salvage(store: Store, code: str, seating: Seating) -> bool:
    """Whether anything was mended. A game that is not installed is not damaged."""
    if seating.header is None or seating.header.get("game") == seating.setup.game not in game_names():
        return False
    rows = store.read("SELECT number, CAST(entry AS TEXT) FROM journal WHERE code = ? ORDER BY number", code)
    texts = [text or "" for _, text in rows]
    header = next((each for each in _headers(seating, texts) if passes(replay, each, [])), None)
    if header is None:
        return False

    def works(entries: list[str]) -> bool:
        return passes(replay, header, map(json.loads, entries))

    def save() -> Statement:
        return "UPDATE tables SET data = ? WHERE code = ?", (seating.model_dump_json(), code)

    if new_header := header is not seating.header:
        seating.header = header
        store.damage.mend("tables", "code = ?", code, save(), code=code)
    if works(texts):
        return new_header
    bad = _most(len(texts), lambda count: works(texts[:count]))
    before, after, number = texts[:bad], texts[bad + 1 :], rows[bad][0]
    entry = json.dumps(_readable_part(texts[bad], header, lambda part: works([*before, json.dumps(part)])))
    after = after if works([*before, entry, *after]) else []
    played = len(replay(header, map(json.loads, [*before, entry, *after]))[0].history)
    for occupant in filter(None, seating.seats):
        occupant.seen = min(occupant.seen, played)
    where = f"code = ? AND number {'=' if after else '>='} {number:d}"
    repairs = [
        (f"DELETE FROM journal WHERE {where}", (code,)),
        ("INSERT INTO journal VALUES (?, ?, ?)", (code, number, entry)),
    ]
    store.damage.mend("journal", where, code, *repairs, save(), code=code)
    return True


def _most(limit: int, works: Callable[[int], bool]) -> int:
    return bisect_left(range(1, limit + 1), True, key=lambda count: not works(count))


def _headers(seating: Seating, texts: list[str]) -> Iterator[Entry]:
    """The stored one, that of a folded journal, and the one that the table's terms give."""
    yield seating.header or {}
    with suppress(*UNREADABLE):
        yield json.loads(texts[0])["record"] | {"moves": [], "handovers": []}
    with suppress(*UNREADABLE):
        yield record_data(new_match(seating.setup, [each.player for each in seating.seats if each]).header)


def _readable_part(text: str, header: Entry, works: Callable[[Entry], bool]) -> Entry:
    """The entry's moves as far as they are legal, and each other part that fits them."""
    listed = re.search(r'"moves": ?\[([^\]]*)', text)
    moves = re.findall(r'"([^"]*)"', listed[1]) if listed else []
    count = _most(len(moves), lambda count: works({"moves": moves[:count]}))
    entry: Entry = {"moves": moves[:count], "record": {}}

    def keep(more: Entry) -> None:
        if works(entry | more):
            entry.update(more)

    if '"record"' in text:
        for key in ({*Record.model_fields} - {"moves", "handovers", *header}) | {"clock"}:
            if (value := _member(text, key)) is not None:
                keep({"record": entry["record"] | {key: value}})
    elif clock := _member(text, "clock"):
        keep({"clock": clock})
    if isinstance(handovers := _member(text, "handovers"), list):
        for handover in handovers:
            keep({"handovers": [*entry.get("handovers", []), handover]})
    if count == len(moves):
        keep({"pending": _member(text, "pending")})
    return entry


def _member(text: str, key: str) -> Any:
    with suppress(*UNREADABLE):
        return json.JSONDecoder().raw_decode(text.partition(f'"{key}":')[2].lstrip())[0]
    return None
