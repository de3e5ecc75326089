"""What Zooloretto asks of a player, and what the table shows at a glance, in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from engine.core.protocols import Seat
from tui.play.asker import Answer, Asker, Query, Question
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import listed, money, say, signed_money
from tui.zooloretto.play.keys import VERBS
from tui.zooloretto.play.outcome import Outcome, gain
from tui.zooloretto.play.tiles import place_title, tile_name, truck_name
from zooloretto import BARN, KIND, Move, State, Tile, TruckView, View, moves
from zooloretto.bots.advice import best_placement, truck_worth


def _tiles(tiles: Iterable[Tile]) -> Words:
    counted = [Line(tile_name(tile), f" ×{count}" * (count > 1)) for tile, count in Counter(tiles).items()]
    return listed(counted) or _("empty")


class ZoolorettoAsker(Asker):
    state: State

    @property
    def view(self) -> View:
        return View(self.state)

    def read_move(self, seat: Seat, text: str) -> Move:
        """Without its seat, a move counts trucks from 1, as they are spoken of."""
        verb, _space, truck = text.partition(" ")
        if verb in ("take", "load") and truck.isdecimal() and int(truck):
            text = f"{verb} {int(truck) - 1}"
        move = super().read_move(seat, text)
        assert isinstance(move, Move)
        return move

    def question(self, seat: Seat) -> Question:
        return {"load": self._loading, "place": self._placing}.get(self.view.phase, self._turn)(seat)

    def _result(self, *plan: Move) -> Line:
        outcome = Outcome.of(self.state, *plan)
        coins = [signed_money(outcome.coins)] if outcome.coins else []
        points = say("points {points}", points=gain(outcome.points))
        return Line.join(_(", "), [points, *coins, *[_("a birth")] * bool(outcome.births)])

    def _turn(self, seat: Seat) -> Question:
        view, answers = self.view, []
        if not view.why_none("draw"):
            answers.append(Answer(_(VERBS["draw"].name), [moves.draw(seat)], number=0))
        for take in view.moves("take"):
            plan = [take, *best_placement(self.state.apply(take))]
            words = Line(self.narrator.move(self.state, take), ": ", _tiles(view.trucks[take.truck].tiles))
            taking = partial(self._taking, plan)
            answer = Answer(words, note=self._result(*plan), then=taking) if plan[1:] else Answer(words, plan)
            answers.append(answer._replace(number=take.truck + 1))
        if verbs := [verb for verb in view.costs if not view.why_none(verb)]:
            spend = say("Spend money ({cash:money})", cash=view.zoo(seat).coins)
            answers.append(Answer(spend, then=partial(self._spending, verbs), number=9))
        last = [_("This is the last round.")] * view.last_round
        return Question(self.say("Your turn, {seat:player}", seat=seat), last, answers)

    def _steps(self, plan: Sequence[Move]) -> Line:
        return Line.join("; ", [self.narrator.move(self.state, move) for move in plan])

    def _taking(self, plan: list[Move]) -> Question:
        answers = [Answer(_("Take it, and place them so"), plan), Answer(_("Take it, and choose"), plan[:1])]
        return Question(self._steps(plan[1:]), [], [*answers, Answer(_("Cancel"), number=0)])

    def _placing(self, seat: Seat) -> Question:
        best = best_placement(self.state)
        answers = [Answer(self._steps(best), best, self._result(*best))]
        answers += [
            self.answer(move, note=self._result(move)) for move in self.view.moves("place") if [move] != best
        ]
        return Question(_("Place your tiles"), [], answers)

    def _loading(self, seat: Seat) -> Question:
        view, answers = self.view, []
        takers = [zoo.seat for zoo in view.zoos if not zoo.sitting_out]
        for move in view.moves("load"):
            truck = view.trucks[move.truck]
            cargo = (*truck.tiles, view.hand[0])
            worths = {taker: truck_worth(self.state, taker, cargo).points for taker in takers}
            each = [Line(self.narrator.cast.label(it), " ", gain(points)) for it, points in worths.items()]
            note = Line.join(_(", "), each)
            if takers[1:] and len(set(worths.values())) == 1:
                note = say("{points} for all", points=gain(worths[seat]))
            words = say("with {tiles}", tiles=_tiles(truck.tiles)) if truck.tiles else _("empty")
            answers.append(Answer(words, [move], note, number=truck.number + 1))
        return Question(self.say("Which truck gets the {tile:tile}?", tile=view.hand[0]), [], answers)

    def _spending(self, verbs: list[str]) -> Question:
        def ways(verb: str) -> Question:
            answers = [self.answer(move, note=self._result(move)) for move in self.view.moves(verb)]
            return Question(_("Enter goes back."), [], answers, None)

        price = self.view.costs
        answers = [
            Answer(_(VERBS[verb].name), note=money(price[verb]), then=partial(ways, verb)) for verb in verbs
        ]
        return Question(_("Enter goes back."), [], answers, None)

    # At a glance

    def queries(self) -> list[Query]:
        return [
            Query(N_("trucks"), N_("what each truck carries"), self._trucks),
            Query(N_("me"), N_("your zoo and your money"), self._zoo),
            Query(N_("zoo"), N_("a rival's zoo; add a name"), self._zoo),
            Query(N_("tiles"), N_("the tiles that are still to come"), self._unseen),
            *super().queries(),
        ]

    def _truck(self, truck: TruckView) -> Line:
        if truck.taken:
            return say("{truck}: taken.", truck=truck_name(truck.number))
        template = N_("{truck}: {tiles}, with room for {room}.") if truck.room else N_("{truck}: {tiles}.")
        return say(template, truck=truck_name(truck.number), tiles=_tiles(truck.tiles), room=truck.room)

    def _trucks(self, _seat: Seat, _text: str) -> list[Words]:
        out = [self.narrator.cast.label(zoo.seat) for zoo in self.view.zoos if zoo.sitting_out]
        resting = [say("Out of this round: {players}.", players=listed(out))] if out else []
        return [*map(self._truck, self.view.trucks), *resting]

    def _zoo(self, seat: Seat, name: str) -> list[Words]:
        zoo = self.view.zoo(self.seat_named(name, seat))
        lines: list[Words] = [
            self.say("{seat:player} has {score:points} and {coins:money}.", **zoo._asdict())
        ]
        for pen in zoo.enclosures:
            held = {"place": place_title(pen.place), "count": len(pen.animals), "spaces": pen.plot.spaces}
            lines.append(
                say(
                    "{place}, {count} of {spaces}: {tiles}.",
                    **held,
                    tiles=_tiles([*pen.animals, *pen.stalls]),
                )
            )
        return [*lines, Line(place_title(BARN), ": ", _tiles(zoo.barn))]

    def _unseen(self, _seat: Seat, _text: str) -> list[Words]:
        view = self.view
        kinds = [KIND.get(tile, tile) for tile, count in view.unseen.items() for _each in range(count)]
        return [say("Tiles before the last round: {count}.", count=view.draw_pile), _tiles(kinds)]
