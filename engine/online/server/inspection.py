"""Checks at the start the rows that the lobby relies on. Chat, records and moves wait until they are read."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from itertools import count
from pathlib import Path
from typing import Any

from engine.core.errors import BadFile
from engine.online.server.damage import UNREADABLE, passes, row_is
from engine.online.server.database import Statement, opening_fault
from engine.online.server.guest import LOCAL
from engine.online.server.leagues import standings
from engine.online.server.leagues.league import League
from engine.online.server.ranking import Outcome
from engine.online.server.seating import Occupant, Seating
from engine.online.server.store import Listing, Store
from engine.online.wire.news import Standing, Summary
from engine.online.wire.requests import Setup
from engine.record_file import record_from_data

_is_code = re.compile(r"[a-z]+-[0-9]+").fullmatch
_is_hash = re.compile(r"[0-9a-f]+").fullmatch


def inspected_store(path: Path) -> Store:
    store = Store(path)
    try:
        _check_server(store)
        _sift(store, "results", "data", _is_result)
        _sift(store, "owed", "person", _is_hash)
        for table in ("devices", "personal_codes"):
            _sift(store, table, "*", lambda *row: all(map(_is_hash, row)))
        _sift(store, "leagues", "code, data", _is_league)
        _number_journals(store)
        _check_tables(store)
    except sqlite3.Error as error:
        store.close()
        raise BadFile.at(path, opening_fault(error)) from None
    return store


def _sift(store: Store, table: str, columns: str, check: Callable[..., object]) -> None:
    for name, *row in store.damage.rows(table, columns):
        if not passes(check, *row):
            store.damage.mend(table, row_is(table), name)


def _is_time(value: float) -> bool:
    return 0 <= value <= 10**11


def _check_server(store: Store) -> None:
    rows = store.read("SELECT id, uptime FROM server")
    known = next((each for each, _ in rows if passes(_is_hash, each)), None)
    uptime = next((each for _, each in rows if passes(_is_time, each)), None)
    if known is None or rows != [(known, uptime)]:
        again = "INSERT INTO server (id, uptime) VALUES (coalesce(?, lower(hex(randomblob(8)))), ?)"
        store.damage.mend("server", "?", True, ("DELETE FROM server", ()), (again, (known, uptime)))


def _is_result(data: str) -> bool:
    return all(
        0 <= each.won <= 1
        and Standing(place=1, name=each.name, cpu=False, rating=0, games=1, wins=0, you=False)
        for each in Outcome.model_validate_json(data).places
    )


def _is_league(code: str, data: str) -> bool:
    league = League.model_validate_json(data)
    return league.code == code and bool(_is_code(code) and standings.view(league))


def _number_journals(store: Store) -> None:
    """An entry that has lost its number belongs in the gap."""
    for name, code in store.damage.rows("journal", "code", "typeof(number) != 'integer' OR number < 1"):
        taken = {number for (number,) in store.read("SELECT number FROM journal WHERE code = ?", code)}
        gap = next(number for number in count(1) if number not in taken)
        repair = f"UPDATE journal SET number = ? WHERE {row_is('journal')}", (gap, name)
        store.damage.mend("journal", row_is("journal"), name, repair, code=code)


def _is_listing(*row: Any) -> bool:
    each = Listing(*row)
    return (
        Summary.model_validate_json(each.summary).code == each.code
        and each.section in (None, 0, 1, 2)
        and isinstance(each.made_from, str)
        and (each.made_from == LOCAL or bool(ip_address(each.made_from)))
        and all(map(_is_time, (each.visited, each.patience, 0 if each.due is None else each.due)))
    )


def _check_tables(store: Store) -> None:
    """`Tables` lists again any table that is left without a listing."""
    damage = store.damage
    _sift(store, "tables", "code", _is_code)
    _sift(store, "listings", "*", _is_listing)
    held = defaultdict(list)
    for name, code, *seat in damage.rows("seats", "code, person, seat, has_left"):
        held[code].append((name, tuple(seat)))
    for (code,) in store.read("SELECT code FROM tables UNION SELECT code FROM listings"):
        if seating := _seating(store, code):
            _check_seats(store, code, seating, held.pop(code, []))
        else:
            held.pop(code, None)
    for rows in held.values():
        for name, _ in rows:
            damage.mend("seats", row_is("seats"), name)
    strays = "code IS NULL OR code NOT IN (SELECT code FROM tables)"
    for name, _ in damage.rows("journal", "code", strays):
        damage.mend("journal", row_is("journal"), name)


def _check_seats(store: Store, code: str, seating: Seating, held: list[tuple[str, tuple[Any, ...]]]) -> None:
    right = {(person, seat, seating.occupant(person).left) for person, seat in seating.people().items()}
    for name, row in held:
        if row not in right:
            store.damage.mend("seats", row_is("seats"), name, code=code)
    missing = right - {row for _, row in held}
    insert = "INSERT INTO seats (code, person, seat, has_left) VALUES (?, ?, ?, ?)"
    if missing and store.listing(code):
        store.write_now(*((insert, (code, *row)) for row in missing))


def _seating(store: Store, code: str) -> Seating | None:
    """As it is stored, or else rebuilt. Failing that, the whole table is set aside."""
    with suppress(*UNREADABLE):
        seating = Seating.model_validate_json(store.table(code) or "")
        # A damaged key reads as a missing one, which has a default.
        moved = store.read("SELECT 1 FROM journal WHERE code = ? LIMIT 1", code)
        known = all(each.person or each.player.level for each in seating.seats if each)
        if known and len(seating.seats) == seating.setup.seats and (seating.header or not moved):
            return seating
    try:
        seating = _rebuilt(store, code)
    except UNREADABLE:
        for table in ("tables", "listings", "seats", "journal", "chat"):
            if store.damage.rows(table, "code", "code = ?", code):
                store.damage.mend(table, "code = ?", code, code=code)
        return None
    repair: Statement = "INSERT OR REPLACE INTO tables VALUES (?, ?)", (code, seating.model_dump_json())
    store.damage.mend("tables", "code = ?", code, repair, code=code)
    return seating


def _rebuilt(store: Store, code: str) -> Seating:
    """A folded journal has the game and its players, `seats` says who they are, and the listing the terms."""
    header = store.journal(code)[0]["record"] | {"moves": [], "handovers": []}
    record = record_from_data(header)
    (listed,) = store.read("SELECT summary FROM listings WHERE code = ?", code)[0]
    terms = {key: value for key, value in json.loads(listed).items() if key in ("private", "days_per_move")}
    seats = [Occupant(player=player, ready=True) for player in record.players]
    for person, seat, left in store.read("SELECT person, seat, has_left FROM seats WHERE code = ?", code):
        if seats[seat].person:
            seats[seat].devices.append(person)
        else:
            seats[seat].person, seats[seat].left = person, bool(left)
    setup = Setup(game=record.game, seats=len(seats), options=dict(record.options), **terms)
    creator, *_ = [each.person for each in seats if each.person]
    return Seating(setup=setup, creator=creator, seats=[*seats], header=header)
