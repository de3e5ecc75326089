"""Rolling, leaving jail and holding the floor."""

from functools import partial

from metropolis import moves
from metropolis.model.board import BAIL
from tui.metropolis.play.decision import Decision
from tui.metropolis.play.keys import ASSETS, TRADE
from tui.metropolis.play.planning import PlanDraft
from tui.metropolis.play.situation import outlook
from tui.metropolis.play.trades import TradeDraft
from tui.play.keys import YES, Key
from tui.play.questions import Choice, Question
from tui.words.i18n import N_, _
from tui.words.line import styled

PARDON = Key("metropolis.pardon", "c", N_("Use a pardon card"))


class Turn(Decision):
    """Between turns, when one may also build and trade."""

    def opened(self) -> None:
        if business := self.asker.opens_next.pop(self.seat, None):
            self.front.open(business())

    def question(self) -> Question:
        asked = self._floor() if self.seat != self.game.turn else self._roll()
        news = [styled(_("You can build now."), "bold good")] * (self.seat in self.game.builders)
        business = [
            Choice(TRADE, partial(TradeDraft, self.asker, self.seat), brief=_("trade"), number=4),
            Choice(ASSETS, partial(PlanDraft, self.asker, self.seat), brief=_("assets"), number=5),
        ]
        asked.lines = [*news, *asked.lines] if asked.id == "floor" else [*asked.lines, *news]
        asked.entries = [*asked.entries, *business]
        return asked

    def _floor(self) -> Question:
        title = self.say("{seat:player}: you have the floor", seat=self.seat)
        waits = self.say("The table waits before {seat:player} rolls.", seat=self.game.turn)
        play_on = Choice("play-on", partial(self.asker.play_on, self.seat), _("Play on"), commits=True)
        return Question("floor", title, [waits], [play_on], play_on.id)

    def _roll(self) -> Question:
        game, seat, player = self.game, self.seat, self.game.player(self.seat)
        if player.jailed:
            return self._jail()
        where = self.say("You are at {at:square} with {cash:money}.", at=player.at, cash=player.cash)
        # Rolling gives up the chance to build, so a held key must not do it when there is one.
        roll = self.choice("roll", moves.Roll(seat), label=_("Roll"), commits=seat in game.builders)
        title = self.say("{seat:player}: your move", seat=seat)
        return Question("turn", title, [where, *outlook(self.narrator, game, seat)], [roll], roll.id)

    def _jail(self) -> Question:
        seat, player = self.seat, self.game.player(self.seat)
        tries = self.narrator.say_n(
            "{count} try left for doubles. If it fails, you pay {bail:money}.",
            "{count} tries left for doubles. If all fail, you pay {bail:money}.",
            player.tries_left,
            bail=BAIL,
        )
        choices = [
            self.choice("roll", moves.Roll(seat), label=_("Roll for doubles")),
            self.choice("bail", moves.Bail(seat), label=self.say("Pay {price:money}", price=BAIL), key=YES),
            *(self.choice(PARDON, moves.Pardon(seat, deck)) for deck in player.cards[:1]),
        ]
        return Question("jail", self.say("{seat:player}: in {jail}", seat=seat), [tries], choices, "roll")


class RollAgain(Decision):
    def question(self) -> Question:
        game, seat = self.game, self.seat
        warning = [styled(self.say("Doubles a third time would mean {jail}."), "bad")] * (game.doubles > 1)
        lines = [_("Doubles: you roll again."), *(warning or outlook(self.narrator, game, seat))]
        roll = self.choice("roll", moves.Roll(seat), label=_("Roll again"), commits=False)
        return Question("again", self.say("{seat:player}: your move", seat=seat), lines, [roll], roll.id)
