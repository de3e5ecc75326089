"""What Zooloretto asks of a player, and what the table shows at a glance, in words."""

from engine.core.protocols import Seat
from tui.play.questions import Choice, Draft
from tui.words.i18n import N_
from tui.words.line import Line, Words
from tui.words.wording import listed, say, signed
from tui.zooloretto.play.outcome import score_reason
from tui.zooloretto.play.step import DraftingAsker
from tui.zooloretto.play.tiles import counted, place_title, tile_name, truck_name
from tui.zooloretto.play.trucks import Loading, Unloading
from tui.zooloretto.play.turn import Turn
from zooloretto import BARN, KIND, Move, State, TruckView, View


class ZoolorettoAsker(DraftingAsker):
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

    def ask(self, seat: Seat) -> Draft:
        self.reset()
        if self.state.phase == "place":
            return Unloading(self, self.state, None, [])
        return (Loading if self.state.phase == "load" else Turn)(self, self.state)

    # At a glance

    def queries(self) -> list[Choice]:
        return [
            self.query(N_("trucks"), N_("what each truck carries"), self._trucks),
            self.query(N_("me"), N_("your zoo and your money"), self._zoo),
            self.query(N_("zoo"), N_("a rival's zoo; add a name"), self._zoo, asks=True),
            self.query(N_("tiles"), N_("the tiles that are still to come"), self._unseen),
            *super().queries(),
        ]

    def board_words(self, first: Seat) -> list[Words]:
        """The trucks and every zoo."""
        zoos = sorted(range(self.view.players), key=lambda seat: seat != first)
        return [*self._trucks(first, ""), *(line for seat in zoos for line in self._zoo(seat, ""))]

    def _truck(self, truck: TruckView) -> Line:
        if truck.taken:
            return say("{truck}: taken.", truck=truck_name(truck.number))
        template = N_("{truck}: {tiles}, with room for {room}.") if truck.room else N_("{truck}: {tiles}.")
        return say(template, truck=truck_name(truck.number), tiles=counted(truck.tiles), room=truck.room)

    def _trucks(self, _seat: Seat, _text: str) -> list[Words]:
        out = [self.narrator.cast.label(zoo.seat) for zoo in self.view.zoos if zoo.sitting_out]
        resting = [say("Out of this round: {players}.", players=listed(out))] if out else []
        return [*map(self._truck, self.view.trucks), *resting]

    def _zoo(self, seat: Seat, name: str) -> list[Words]:
        zoo = self.view.zoo(self.seat_named(name, seat))
        lines = [self.say("{seat:player} has {score:points} and {coins:money}.", **zoo._asdict())]
        for pen in zoo.enclosures:
            held = {
                "count": len(pen.animals),
                "spaces": pen.plot.spaces,
                "tiles": counted(pen.animals + pen.stalls),
            }
            lines.append(say("{place}, {count} of {spaces}: {tiles}.", place=place_title(pen.place), **held))
        points = [
            Line(tile_name(line.subject), " ", signed(line.points), " (", score_reason(line), ")")
            for line in self.view.score_lines(zoo.seat)
            if line.subject
        ]
        return [*lines, Line(place_title(BARN), ": ", counted(zoo.barn)), *points]

    def _unseen(self, _seat: Seat, _text: str) -> list[Words]:
        view = self.view
        kinds = [KIND.get(tile, tile) for tile, count in view.unseen.items() for _each in range(count)]
        return [say("Tiles before the last round: {count}.", count=view.draw_pile), counted(kinds)]
