"""Metropolis as a PettingZoo environment. docs/learning.md lists its actions and observations."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import Any

from engine.core.game import Options
from engine.core.protocols import Seat
from engine.learning import Action, Encoding, GameEnv, one_hot, seats_from
from engine.solo import Decisions, Opponents, Policy, PolicyBot, SoloEnv, list_opponents
from metropolis import moves
from metropolis.chapters.dispatch import RULES
from metropolis.game import GAME
from metropolis.model.board import COLOURS, DEEDS, LOTS, SIZE
from metropolis.model.decks import DECK_NAMES, DECKS
from metropolis.moves import Bundle, Move
from metropolis.state import State
from metropolis.view import View

RAISES = (10, 20, 50, 100, 200, 500)
"""What a bid may add to the last."""
PRICE_FACTORS = (0.25, 0.75, 1, 1.5, 2, 3)
"""The cash in a trade for one deed, as a multiple of its printed price."""
PARDON_PRICE = 40
MONEY = 1000
"""Observations count money in thousands."""

_PLAIN_VERBS = ("roll", "bail", "buy", "auction", "pass", "pay", "accept", "decline", "appeal", "bankrupt")
_TRADING = {
    *("offer", "pledge", "accept", "decline"),
    *("buy-deed", "sell-deed", "swap-deeds", "buy-pardon", "sell-pardon"),
}
_PHASES = [phase for phase in RULES if phase != "deal"]
"""The deal is over before an agent first looks."""
_NOTHING = Bundle()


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
    game = GAME

    def __init__(self, players: int) -> None:
        self.players = players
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
            if isinstance(move, moves.Rescue):
                yield ("rescue", *sorted((helper - seat) % self.players for helper in move.helpers)), move
            else:
                yield (move.verb, *list(vars(move).values())[1:]), move
        if view.phase in ("turn", "debt"):
            for action, partner, give, get in self._trades(view, seat, view.others(seat)):
                if state.is_legal(offer := _offer(seat, partner, give, get)):
                    yield action, offer
        elif view.phase == "rescue" and view.debt:
            for action, _, give, get in self._trades(view, seat, [view.debt.debtor]):
                if state.is_legal(pledge := moves.Pledge(seat, give, get)):
                    yield action, pledge

    def _trades(
        self, view: View, seat: Seat, partners: Sequence[Seat]
    ) -> Iterator[tuple[Action, Seat, Bundle, Bundle]]:
        own = view.player(seat)
        for partner in map(view.player, partners):
            other, away = partner.seat, (partner.seat - seat) % self.players
            for square, factor in product(partner.deeds, PRICE_FACTORS):
                yield ("buy-deed", square, factor), other, _price(square, factor), _deed(square)
            for square, factor in product(own.deeds, PRICE_FACTORS):
                yield ("sell-deed", square, away, factor), other, _deed(square), _price(square, factor)
            for given, got in product(own.deeds, partner.deeds):
                yield ("swap-deeds", given, got), other, _deed(given), _deed(got)
            for deck in partner.cards:
                yield ("buy-pardon", deck), other, Bundle(cash=PARDON_PRICE), Bundle(cards=[deck])
            for deck in own.cards:
                yield ("sell-pardon", deck, away), other, Bundle(cards=[deck]), Bundle(cash=PARDON_PRICE)

    def features(self, state: State, seat: Seat) -> Mapping[str, Sequence[float]]:
        view, seats = View(state), seats_from(seat, self.players)
        deeds = [view.deed(square) for square in DEEDS]
        rounds_left = 0 if view.max_rounds is None else view.max_rounds - view.round + 1
        blocks: dict[str, Sequence[float]] = {
            "phase": one_hot(view.phase, _PHASES),
            "turn": one_hot(view.turn, seats),
            "to_act": one_hot(view.to_act, seats),
            "clock": [view.round / 100, rounds_left / 100, view.doubles],
            "bank": [view.bank_houses / 10, view.bank_hotels / 10],
            "houses": [deed.houses for deed in deeds],
            "mortgaged": [deed.mortgaged for deed in deeds],
        }
        for deck in DECK_NAMES:
            seen = view.seen(deck)
            blocks[f"seen_{deck}"] = [
                (seen.index(card) + 1) / 10 if card in seen else 0 for card in DECKS[deck]
            ]
        for place, player in enumerate(map(view.player, seats)):
            after = (view.order.index(player.seat) - view.order.index(seat)) % self.players
            cards = [deck in player.cards for deck in DECK_NAMES]
            blocks[f"player_{place}"] = [
                player.playing,
                player.cash / MONEY,
                player.tries_left,
                after,
                *cards,
            ]
            blocks[f"player_{place}_at"] = one_hot(player.at, range(SIZE))
            blocks[f"player_{place}_deeds"] = [deed.owner == player.seat for deed in deeds]
        if view.pot is not None:
            blocks["pot"] = [view.pot / MONEY]
        if view.rules.first_lap:
            blocks["lapped"] = [view.lapped(other) for other in seats]
        return blocks | _business(view, seats)


def _business(view: View, seats: Sequence[Seat]) -> dict[str, Sequence[float]]:
    """The sale, offer and debt under way: all zeros where there is none."""
    auction, purchase, offer, debt = view.auction, view.purchase, view.offer, view.debt
    price = auction.bid if auction else purchase.price if purchase else 0
    blocks: dict[str, Sequence[float]] = {
        "for_sale": one_hot(view.for_sale, DEEDS),
        "bid": [price / MONEY, auction.passes if auction else 0],
        "bidder": one_hot(auction.bidder if auction else None, seats),
        "offer_from": one_hot(offer.seat if offer else None, seats),
        "offer_give": _bundle(offer.give if offer else _NOTHING),
        "offer_get": _bundle(offer.get if offer else _NOTHING),
        "debt": [debt.amount / MONEY, view.shortfall / MONEY, debt.appealed] if debt else [0, 0, 0],
        "debtor": one_hot(debt.debtor if debt else None, seats),
        "creditor": one_hot(debt.creditor if debt else None, seats),
    }
    pledges = {pledge.seat: (pledge.give, pledge.get) for pledge in debt.pledges} if debt else {}
    for place, seat in enumerate(seats):
        give, get = pledges.get(seat, (_NOTHING, _NOTHING))
        blocks[f"pledge_{place}_give"], blocks[f"pledge_{place}_get"] = _bundle(give), _bundle(get)
    return blocks


@lru_cache(maxsize=64)
def _bundle(side: Bundle) -> tuple[float, ...]:
    cards = [deck in side.cards for deck in DECK_NAMES]
    return (*[square in side.squares for square in DEEDS], *cards, side.cash / MONEY)


@lru_cache(maxsize=SIZE)
def _deed(square: int) -> Bundle:
    return Bundle([square])


@lru_cache(maxsize=SIZE * len(PRICE_FACTORS))
def _price(square: int, factor: float) -> Bundle:
    return Bundle(cash=int(DEEDS[square].price * factor))


_offer = lru_cache(maxsize=8192)(moves.Offer)
