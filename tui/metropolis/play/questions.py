"""What Metropolis asks of a player, in each phase."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from engine.core.protocols import Seat
from metropolis import SQUARES, State, View, moves
from metropolis.bots.advice import least_harmful_payment
from metropolis.model.board import BAIL
from tui.metropolis.play import situation
from tui.metropolis.play.keys import APPEAL, AUCTION, PARDON, PASS
from tui.metropolis.play.queries import Queries
from tui.metropolis.play.trade_questions import TradeQuestions
from tui.play.asker import Answer, Asker, Query, Question
from tui.play.keys import YES
from tui.play.session import Session
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, signed_money, whole_number

RECALLED_MOVES = 200
_ASSET_LISTS = {
    moves.Build: N_("Build"),
    moves.Unmortgage: N_("Lift a mortgage"),
    moves.Mortgage: N_("Mortgage"),
    moves.Sell: N_("Sell a building"),
    moves.Raze: N_("Sell a colour's buildings"),
}


class MetropolisAsker(Asker):
    has_floor = True
    state: State

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.trading = TradeQuestions(self)
        self._builders: set[Seat] = set()

    @property
    def game(self) -> View:
        return View(self.state)

    def queries(self) -> list[Query]:
        return [*Queries(self).all(), *super().queries()]

    def reset(self) -> None:
        match, shown = self.session.match, self.session.shown
        earlier = map(match.state_at, range(shown, max(shown - RECALLED_MOVES, -1), -1))
        gap = next((state for state in earlier if state.phase == "turn"), None)
        self._builders = set(View(cast(State, gap)).builders if gap and self.session.seats else ())

    def move_told(self) -> None:
        """Stop the table for each person here who has just become able to build."""
        session, game = self.session, self.game
        if game.phase != "turn" or not session.seats:
            return
        builders = set(game.builders)
        for seat in session.seats:
            if seat == game.turn:
                if seat in session.match.floor_requests:
                    session.give_up_floor(seat)  # Whoever is about to roll is asked anyway.
            elif seat in builders - self._builders:
                session.ask_floor(seat)
        self._builders = builders

    def question(self, seat: Seat) -> Question:
        game = self.game
        if game.phase == "turn":
            asked = self.between_turns(seat)
            return asked._replace(answers=[*asked.answers, *self._business(seat)])
        by_phase = {
            "again": self.again,
            "buy": self.buying,
            "auction": self._bidding,
            "settle": self._paying,
            "offer": self.trading.answering,
            "debt": self._paying,
            "rescue": self._helping,
        }
        return by_phase[game.phase](seat)

    # Between turns

    def between_turns(self, seat: Seat) -> Question:
        """Without building and trading, for which the table has editors."""
        game, player, say = self.game, self.game.player(seat), self.say
        may_build = seat in game.builders
        news = [styled(_("You can build now."), "bold good")] * may_build
        if seat != game.turn:
            waits = say("The table waits before {seat:player} rolls.", seat=game.turn)
            play_on = Answer(_("Play on"), then=partial(self.session.give_up_floor, seat))
            return Question(say("{seat:player}: you have the floor", seat=seat), [*news, waits], [play_on])
        if not player.jailed:
            where = say("You are at {at:square} with {cash:money}.", at=player.at, cash=player.cash)
            # Rolling gives up the chance to build, so a held key must not do it when there is one.
            roll = Answer(_("Roll"), [moves.Roll(seat)], commits=may_build)
            lines = [where, *situation.outlook(self.narrator, game, seat), *news]
            return Question(say("{seat:player}: your move", seat=seat), lines, [roll])
        tries = self.narrator.say_n(
            "{count} try left for doubles. If it fails, you pay {bail:money}.",
            "{count} tries left for doubles. If all fail, you pay {bail:money}.",
            player.tries_left,
            bail=BAIL,
        )
        answers = [
            Answer(_("Roll for doubles"), [moves.Roll(seat)]),
            Answer(say("Pay {price:money}", price=BAIL), [moves.Bail(seat)], key=YES),
            *(Answer(_(PARDON.name), [moves.Pardon(seat, deck)], key=PARDON) for deck in player.cards[:1]),
        ]
        return Question(say("{seat:player}: in {jail}", seat=seat), [tries, *news], answers)

    def again(self, seat: Seat) -> Question:
        game = self.game
        warning = [styled(self.say("Doubles a third time would mean {jail}."), "bad")] * (game.doubles > 1)
        return Question(
            self.say("{seat:player}: your move", seat=seat),
            [_("Doubles: you roll again."), *(warning or situation.outlook(self.narrator, game, seat))],
            [Answer(_("Roll again"), [moves.Roll(seat)], commits=False)],
        )

    def _business(self, seat: Seat) -> list[Answer]:
        return [Answer(_("Trade"), then=partial(self.trading.begin, seat), number=4), *self._assets(seat)]

    def _assets(self, seat: Seat) -> list[Answer]:
        """A list for each kind of move with buildings and mortgages that is open. Each keeps its number."""
        kinds = {type(move) for move in self.state.legal_moves(seat)}
        return [
            Answer(_(name), then=partial(self._asset_list, seat, kind), number=number)
            for number, (kind, name) in enumerate(_ASSET_LISTS.items(), 5)
            if kind in kinds
        ]

    def _asset_list(self, seat: Seat, kind: type) -> Question | None:
        cash, again = self.state.cash[seat], partial(self._asset_list, seat, kind)
        answers = [
            self.answer(move, note=signed_money(self.state.apply(move).cash[seat] - cash), then=again)
            for move in self.state.legal_moves(seat)
            if type(move) is kind
        ]
        title = self.say("You have {cash:money}. Enter goes back.", cash=cash)
        return Question(title, [], answers, None) if answers else None

    # Buying

    def buying(self, seat: Seat) -> Question:
        game, say = self.game, self.say
        deed, buy = SQUARES[game.player(seat).at], moves.Buy(seat)
        refuse = (
            Answer(_(AUCTION.name), [moves.Auction(seat)], key=AUCTION, brief=_("auction"))
            if game.rules.auctions
            else Answer(_(PASS.name), [moves.Pass(seat)], key=PASS)
        )
        lines = [situation.holders(self.narrator, game, deed.square, seat)]
        title = say("{seat:player}: buy {square:square}?", seat=seat, square=deed.square)
        if refusal := self.state.why_not(buy):
            return Question(title, [*lines, styled(self.narrator.tell(refusal), "bad")], [refuse])
        if (left := game.player(seat).cash - deed.price) < 0:
            short = say("You are {short:money} short, and would have to mortgage.", short=-left)
            lines.append(styled(short, "gold"))
        else:
            lines.append(say("You would have {left:money} left.", left=left))
        label = say("Buy for {price:money}", price=deed.price)
        return Question(title, lines, [Answer(label, [buy], brief=_("buy")), refuse])

    def _bidding(self, seat: Seat) -> Question:
        game, say, auction = self.game, self.say, self.game.auction
        assert auction is not None
        bids, price, cash = game.legal_bids(seat), SQUARES[auction.square].price, game.player(seat).cash
        title = say(
            "{seat:player}: auction of {square:square}, priced {price:money}",
            seat=seat,
            square=auction.square,
            price=price,
        )
        lines: list[Words] = [
            _("No bid yet")
            if auction.bidder is None
            else say(
                "High bid {bid}: {seat:player}", seat=auction.bidder, bid=self.narrator.score(auction.bid)
            )
        ]
        if all(bid.seat != seat for bid in auction.bids):
            lines += [
                situation.holders(self.narrator, game, auction.square, seat),
                say("You have {cash:money}.", cash=cash),
            ]
        answers = [
            Answer(_("Pass"), [moves.Pass(seat)]),
            Answer(_("Stay out"), highest_bid=0),
        ]
        if not bids:
            return Question(title, [*lines, _("Another bid is beyond your reach.")], answers, 1)

        def bid(text: str) -> Answer:
            return Answer("", [moves.Bid(seat, whole_number(text))])

        def limit(text: str) -> Answer:
            return Answer("", highest_bid=whole_number(text))

        ask_limit = Question(_("Type the most that you will pay. Enter goes back."), read=limit)
        answers = [
            Answer(say("Bid {amount:money}", amount=bids.start), [moves.Bid(seat, bids.start)]),
            *answers,
            Answer(_("Bid up to a limit"), then=lambda: ask_limit),
        ]
        return Question(title, lines, answers, 0 if bids.start <= min(price, cash) else 2, bid)

    # Paying

    def _paying(self, seat: Seat) -> Question:
        game, say, state = self.game, self.say, self.state
        if game.purchase:
            title = say(
                "{seat:player}: pay {price:money} for {square:square}",
                seat=seat,
                price=game.purchase.price,
                square=game.purchase.square,
            )
        else:
            title = situation.what_is_owed(self.narrator, game)
        lines: list[Words] = [say("You have {cash:money}.", cash=state.cash[seat])]
        answers = []
        if payment := least_harmful_payment(state):
            steps = Line.join(" ", situation.steps(payment))
            answers.append(Answer(_("Pay this way"), payment, steps) if steps else self.answer(payment[0]))
        else:
            lines.append(
                say("Selling and mortgaging everything leaves you {short:money} short.", short=game.shortfall)
            )
        for helpers in game.sufficient_sets:
            pledges = [each.pledge for each in game.answers if each.seat in helpers and each.pledge]
            terms = [say("{give:bundle} for {get:bundle}", give=it.give, get=it.get) for it in pledges]
            answers.append(self.answer(moves.Rescue(seat, helpers), note=listed(terms)))
        if state.is_legal(appeal := moves.Appeal(seat)):
            answers.append(Answer(_(APPEAL.name), [appeal]))
        if state.is_legal(bankrupt := moves.Bankrupt(seat)):
            lines += situation.bankruptcy(self.narrator, game)
            answers.append(self.answer(bankrupt))
        if game.helpers and not state.is_legal(moves.Pay(seat)):
            answers.append(Answer(_("Make an offer"), then=partial(self.trading.begin, seat)))
        return Question(title, lines, [*answers, *self._assets(seat)])

    def _helping(self, seat: Seat) -> Question:
        pledge = Answer(_("Make a pledge"), then=partial(self.trading.begin, seat))
        lines: Sequence[Words] = situation.plight(self.narrator, self.game, seat)
        return Question(
            self.say("{seat:player}: will you help?", seat=seat),
            [situation.what_is_owed(self.narrator, self.game), *lines],
            [Answer(_("Pass"), [moves.Pass(seat)]), pledge, *self._assets(seat)],
        )
