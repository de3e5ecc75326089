"""What one is told on coming back, and looks that last."""

import pytest

from engine.match import Match
from engine.online.server import looks
from engine.online.wire import requests
from engine.online.wire.limits import DAY
from engine.record import Player, Record
from tests.engine.online.rig import until
from tests.tui.driver import running
from tests.tui.online.friends import caught_up, client_of, online
from tests.tui.online.test_days import DEEDS, OFFER, QUIET, begin, own_client
from tui.online.forms import OnlineForm
from tui.play.ending import headline
from tui.play.online.joining import Destination, JoinForm
from tui.play.online.people import Person
from tui.play.plugin import load_game_plugin
from tui.players import profiles
from tui.players.cast import Cast
from tui.players.characters import CHARACTERS, TOKENS


def test_the_server_gives_out_the_looks_that_can_be_drawn():
    assert (tuple(CHARACTERS), tuple(TOKENS)) == (looks.CHARACTERS, looks.TOKENS)


def test_a_newcomer_gets_a_character_by_their_name_and_keeps_it():
    person = Person(profiles.current())
    person.rename("Ben")
    character = person.profile.character
    person.rename("Ada")
    assert profiles.current().character == character != "robot"


async def test_equal_wishes_get_looks_that_no_order_of_play_changes(rig):
    ada, ben = await rig.client(), await rig.client("Ben")
    for client in (ada, ben):
        await client.ask(requests.Introduce(who=requests.Who(name="A", character="fox", token="gem")))
    await ada.ask(requests.Create(setup=requests.Setup(game="metropolis", seats=3)))
    await ada.ask(requests.Sit(seat=2))
    for request in (requests.Enter(code=ada.table.code), requests.Sit()):
        await ben.ask(request)
    players = [chair.player for chair in ben.table.chairs if chair]
    assert [(it.character, it.token) for it in players] == [("robot", "disc"), ("fox", "gem")]
    assert Cast(players).colour(1) == Cast(players[::-1]).colour(0)


async def test_being_outbid_leads_the_summary(rig):
    rig.stage({}, ["1 2"])
    ada = await rig.client()
    code = await begin(rig, ada)
    await ada.play("0 roll")
    await ada.play_when_asked("0 auction")
    await ada.play_when_asked("0 bid 10")
    own = await own_client(rig)
    await own.ask(requests.Enter(code=code))
    await own.ask(requests.Play(at=4, moves=["1 bid 20"]))
    await rig.vanish(own)
    await ada.play_when_asked("0 bid 260")
    async with online(rig) as user:
        await user.sees("your bid, 2d 0h")
        await user.press("enter")
        await user.sees("While you were away")
        assert str(user.page.draft.missed()[0]).startswith("You were outbid for")
        assert "at $260." in user.text


async def test_a_missed_deadline_and_a_proposal_are_told_and_other_tables_counted(rig):
    rig.stage(DEEDS, [QUIET] * 9)
    ada = await rig.client()
    await begin(rig, ada, 1)
    await ada.play("0 roll")
    await until(lambda: ada.asked == 1)
    rig.skipped += DAY
    await until(lambda: ada.absences and ada.asked == 0)
    await ada.ask(requests.Propose(what="stop"))
    async with online(rig) as user:
        await user.sees("a proposal waits")
        await user.press(">")
        await user.sees("You missed 1 deadline, and a CPU moved for you.")
        assert "Ada proposes to stop and count." in "".join(map(str, user.page.draft.missed()))
        await user.press("enter")
        await caught_up(user)
        assert not client_of(user).table.others_waiting
        await begin(rig, ada)
        await ada.play(OFFER)
        await user.sees("+1 game waits")
        await user.press(">")
        await user.sees("Ada offered")


@pytest.mark.parametrize("by_code", [False, True])
async def test_a_game_that_ended_is_told_with_its_date_and_winner(rig, by_code):
    rig.stage({}, [QUIET])
    ada = await rig.client()
    code = await begin(rig, ada)
    await ada.ask(requests.Resign())
    await until(lambda: ada.game.finished)
    async with running(OnlineForm(JoinForm(Destination(rig.address, code if by_code else None)))) as user:
        await user.sees("A game ended while you were away")
        assert "Player 1 wins!" in user.text and ada.match.header.updated[:4] in user.text
        await user.press("enter")
        await user.sees("Waiting room" if by_code else "Player 1 wins!")


def test_a_stand_in_that_wins_is_not_told_as_its_leaver(monkeypatch):
    match = Match(Record(game="metropolis", players=[Player(name="Ada"), Player(name="Ben")]))
    match.hand_over(0, "resign")
    narrator = load_game_plugin("metropolis").narrator(Cast(match.players, in_words=True))
    assert str(headline(match, narrator)) == "Ben wins!"
    monkeypatch.setattr("tui.play.ending.left_for_good", lambda match: [1])
    assert str(headline(match, narrator)) == "Ben left, and the CPU in their seat won."
