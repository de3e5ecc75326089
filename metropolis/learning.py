"""Metropolis as a PettingZoo environment. docs/learning.md lists its actions and observations."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import Any, cast

from engine.core.game import Options
from engine.core.protocols import Actor, History, Seat
from engine.learning import Action, Blocks, Encoding, GameEnv, one_hot, packed, seats_from
from engine.solo import Decisions, Opponents, Policy, PolicyBot, SoloEnv, list_opponents
from metropolis import moves
from metropolis.chapters.dispatch import RULES
from metropolis.game import GAME
from metropolis.model.board import COLOURS, DEEDS, JAIL_TRIES, LOTS, SIZE, mask_of
from metropolis.model.decks import DECK_NAMES, DECKS
from metropolis.moves import Bundle, Move
from metropolis.state import State
from metropolis.trade_actions import PRICE_FACTORS, TradeMenu, TradeTable
from metropolis.view import View

RAISES = (10, 20, 50, 100, 200, 500)
"""What a bid may add to the last."""
MONEY = 1000
"""Observations count money in thousands."""

_PLAIN_VERBS = ("roll", "bail", "buy", "auction", "pass", "pay", "accept", "decline", "appeal", "bankrupt")
_TRADING = {
    *("offer", "pledge", "accept", "decline"),
    *("buy-deed", "sell-deed", "swap-deeds", "buy-pardon", "sell-pardon"),
}
_PHASES = [phase for phase in RULES if phase != "deal"]
"""The deal is over before an agent first looks."""
_AT = [array("f", one_hot(square, range(SIZE))) for square in range(SIZE)]
_PLAYER_BLOCKS = [(f"player_{place}", f"player_{place}_at", f"player_{place}_deeds") for place in moves.SEATS]


def env(
    players: int = 4,
    options: Options | None = None,
    move_cap: int | None = None,
    render_mode: str | None = None,
) -> Any:
    GAME.check_players(players)
    return GameEnv(GAME, MetropolisEncoding(players), players, options, move_cap, render_mode).checked()


def solo_env(
    opponents: Opponents = ("normal",),
    options: Options | None = None,
    *,
    reward: str = "win",
    trader: str | None = None,
    render_mode: str | None = None,
) -> SoloEnv:
    table = env(len(list_opponents(opponents)) + 1, options, render_mode=render_mode).unwrapped
    return SoloEnv(Decisions(table, trader, _TRADING), opponents, reward)


def as_bot(
    policy: Policy, players: int = 2, options: Options | None = None, *, trader: str | None = None
) -> PolicyBot:
    return PolicyBot(Decisions(env(players, options).unwrapped, trader, _TRADING), policy, _optional_blocks)


def _optional_blocks(state: State) -> tuple[bool, bool]:
    view = View(state)
    return view.pot is not None, view.rules.first_lap


class MetropolisEncoding(Encoding):
    def __init__(self, players: int) -> None:
        self.players = players
        self._seats = [tuple(seats_from(seat, players)) for seat in range(players)]
        others = range(1, players)
        rescues: list[Action] = [
            ("rescue", *chosen) for size in others for chosen in combinations(others, size)
        ]
        self.actions = [
            *((verb,) for verb in _PLAIN_VERBS),
            *product(["pardon"], DECK_NAMES),
            *product(["raise"], RAISES),
            ("bid-price",),
            ("bid-reach",),
            *product(["build", "sell"], LOTS),
            *product(["raze"], COLOURS),
            *product(["mortgage", "unmortgage"], DEEDS),
            *rescues,
            *product(["buy-deed"], DEEDS, PRICE_FACTORS),
            *product(["sell-deed"], DEEDS, others, PRICE_FACTORS),
            *(("swap-deeds", *pair) for pair in permutations(DEEDS, 2)),
            *product(["buy-pardon"], DECK_NAMES),
            *product(["sell-pardon"], DECK_NAMES, others),
        ]
        self._trades = TradeTable(self.actions, players)

    def menu(self, state: State, seat: Seat) -> Iterable[tuple[Action, Move]]:
        view = View(state)
        if view.auction:
            yield ("pass",), moves.Pass(seat)
            amounts, last = view.legal_bids(seat), view.auction.bid
            bids: dict[Action, int] = {("raise", step): last + step for step in RAISES}
            bids["bid-price",] = DEEDS[view.auction.square].price
            bids["bid-reach",] = amounts[-1] if amounts else 0
            yield from ((action, moves.Bid(seat, bid)) for action, bid in bids.items() if bid in amounts)
            return
        for move in state.legal_moves():
            yield _action(move, self.players), move

    def numbered(self, state: State, seat: Seat, may_offer: bool) -> Mapping[int, Move]:
        """`menu` leaves out the trades, which are too many to make one by one."""
        listed = cast("Mapping[int, Move]", super().numbered(state, seat, may_offer))
        if state.phase == "rescue" or (may_offer and state.phase in ("turn", "debt")):
            return TradeMenu(listed, self._trades, state, seat)
        return listed

    def mask(self, menu: Mapping[int, Any]) -> Any:
        return menu.mask() if isinstance(menu, TradeMenu) else super().mask(menu)

    def blocks(self, state: State, seat: Seat, history: History) -> Blocks:
        blocks, (offers, moves) = self.features(state, seat), self.made(seat, history)
        blocks["made"] = [offers, moves / 100]
        return blocks

    def features(self, state: State, seat: Seat) -> dict[str, Sequence[float]]:
        # A move changes little, so each part is cached by the fields of the state that it shows.
        view, estate, table, seats = View(state), state.estate, state.table, self._seats[seat]
        rounds_left = 0 if table.max_rounds is None else table.max_rounds - state.round + 1
        blocks = {
            **_turn(state.phase, state.turn, state.to_act, seats),
            "clock": [state.round / 100, rounds_left / 100, state.doubles],
            **_buildings(estate.bank_houses, estate.bank_hotels, estate.houses),
            "mortgaged": _over_deeds(state.mortgaged),
            **_seen(state.seen),
        }
        for other, (name, at, deeds) in zip(seats, _PLAYER_BLOCKS, strict=False):
            playing, cash, tries = other in table.playing, state.cash[other], state.jail[other]
            blocks[name] = _player(seat, other, table.order, playing, cash, tries, estate.pardons)
            blocks[at], blocks[deeds] = _AT[state.at[other]], _over_deeds(estate.owned[other])
        if view.pot is not None:
            blocks["pot"] = [view.pot / MONEY]
        if view.rules.first_lap:
            blocks["lapped"] = [view.lapped(other) for other in seats]
        blocks |= _no_business(len(seats))
        if state.pending is not None or state.phase == "buy":
            blocks |= _business(view, seats)
        return blocks


_cached = lru_cache(maxsize=4096)


@_cached
def _action(move: Move, players: int) -> Action:
    if isinstance(move, moves.Rescue):
        return "rescue", *sorted((helper - move.seat) % players for helper in move.helpers)
    return move.verb, *list(vars(move).values())[1:]


@_cached
def _turn(phase: str, turn: Seat, to_act: Actor | None, seats: tuple[Seat, ...]) -> Blocks:
    return packed(
        {"phase": one_hot(phase, _PHASES), "turn": one_hot(turn, seats), "to_act": one_hot(to_act, seats)}
    )


@_cached
def _buildings(bank_houses: int, bank_hotels: int, houses: bytes) -> Blocks:
    return packed(
        {"bank": [bank_houses / 10, bank_hotels / 10], "houses": [houses[square] for square in DEEDS]}
    )


@_cached
def _seen(seen: tuple[tuple[str, ...], ...]) -> Blocks:
    return {
        f"seen_{deck}": array(
            "f", [(cards.index(card) + 1) / 10 if card in cards else 0 for card in DECKS[deck]]
        )
        for deck, cards in zip(DECK_NAMES, seen, strict=True)
    }


@_cached
def _player(
    agent: Seat,
    seat: Seat,
    order: tuple[Seat, ...],
    playing: bool,
    cash: int,
    tries: int | None,
    pardons: tuple[Seat | None, ...],
) -> Sequence[float]:
    after = (order.index(seat) - order.index(agent)) % len(order)
    tries_left = 0 if tries is None else JAIL_TRIES - tries
    return array("f", [playing, cash / MONEY, tries_left, after, *one_hot(seat, pardons)])


@_cached
def _over_deeds(squares: int) -> Sequence[float]:
    return array("f", [squares >> square & 1 for square in DEEDS])


@_cached
def _over_seats(seat: Seat | None, seats: tuple[Seat, ...]) -> Sequence[float]:
    return array("f", one_hot(seat, seats))


@_cached
def _bundle(side: Bundle) -> Sequence[float]:
    cards = [deck in side.cards for deck in DECK_NAMES]
    return array("f", [*_over_deeds(mask_of(side.squares)), *cards, side.cash / MONEY])


@_cached
def _no_business(players: int) -> Blocks:
    side = len(_bundle(Bundle()))
    sizes = {"for_sale": len(DEEDS), "bid": 2, "bidder": players, "offer_from": players, "offer_give": side}
    sizes |= {"offer_get": side, "debt": 3, "debtor": players, "creditor": players}
    sizes |= {f"pledge_{place}_{way}": side for place in range(players) for way in ("give", "get")}
    return packed({name: [0] * size for name, size in sizes.items()})


def _business(view: View, seats: tuple[Seat, ...]) -> Blocks:
    """The sale, offer and debt under way."""
    blocks: dict[str, Sequence[float]] = {}
    if (square := view.for_sale) is not None:
        blocks["for_sale"] = _over_deeds(1 << square)
    if auction := view.auction:
        blocks["bid"], blocks["bidder"] = (
            [auction.bid / MONEY, auction.passes],
            _over_seats(auction.bidder, seats),
        )
    elif purchase := view.purchase:
        blocks["bid"] = [purchase.price / MONEY, 0]
    if offer := view.offer:
        blocks["offer_from"] = _over_seats(offer.seat, seats)
        blocks["offer_give"], blocks["offer_get"] = _bundle(offer.give), _bundle(offer.get)
    if debt := view.debt:
        blocks["debt"] = [debt.amount / MONEY, view.shortfall / MONEY, debt.appealed]
        blocks["debtor"], blocks["creditor"] = (
            _over_seats(debt.debtor, seats),
            _over_seats(debt.creditor, seats),
        )
        for pledge in debt.pledges:
            name = f"pledge_{seats.index(pledge.seat)}"
            blocks[f"{name}_give"], blocks[f"{name}_get"] = _bundle(pledge.give), _bundle(pledge.get)
    return blocks
