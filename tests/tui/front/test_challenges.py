"""The ladder and the daily game."""

import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from engine import GameError, load_game
from engine.core.bots import load_bot
from engine.match import Match
from engine.record import Player
from tests.tui.driver import running
from tests.tui.plain.listener import heard_from
from tui.cli import main
from tui.play.challenges import daily
from tui.play.challenges.daily import Daily, DailySession, table_of
from tui.play.challenges.ladder import Ladder, RungSession
from tui.play.local import LocalSession
from tui.players import profiles, progress
from tui.screens.challenge import ChallengePage

DAY = date(2027, 1, 2)
GAME = "zooloretto"


@pytest.fixture(autouse=True)
def fixed_day(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: DAY)


@pytest.fixture
def weak_cpus(monkeypatch):
    monkeypatch.setattr(type(load_game(GAME)), "rungs", ("random", "easy"))


async def finish(session, level="easy"):
    """Plays the person's seat as this level would, and opens the finished game."""
    match, bot = session.match, load_bot(session.match.game, level)
    while match.run() or not match.over:
        match.play(bot.choose(match.state, session.seat, match.history))
    session.saver.save()
    return await heard_from(session)


def sample(version, home):
    home.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).parents[1] / "replay" / f"progress-{version}.json", progress.path())


@pytest.mark.parametrize("game", ["metropolis", GAME])
async def test_every_rung_seats_its_strength_and_greets(game):
    ladder = Ladder(game)
    assert [it.why_not is None for it in ladder.ask().choices] == [True] + [False] * (
        len(ladder.game.rungs) - 1
    )
    greetings = set()
    for rung, level in enumerate(ladder.game.rungs, 1):
        session = ladder.play(rung)
        rivals = [it for it in session.match.players if it.level]
        assert {it.level for it in rivals} == {level} and all(it.temperament for it in rivals)
        greetings.add(str(session.introduction()[-1]))
        session.closed()
    assert len(greetings) == len(ladder.game.rungs)


@pytest.mark.parametrize(("aid", "won"), [({}, 1), ({"hints": 1}, 0), ({"undos": 1}, 0)])
async def test_only_an_unaided_win_opens_the_next_rung(weak_cpus, aid, won):
    session = Ladder(GAME).play(1)
    session.match.amend(seed=1, **aid)
    await heard_from(session, "quit")
    resumed = LocalSession.resume(session.file.path)
    assert isinstance(resumed, RungSession)
    assert not {"rest", "resign", "stop", "last", "save"} & {it.id for it in resumed.ask().choices}
    said = await finish(resumed, "normal")
    assert resumed.seat in resumed.match.result.winners
    assert (Ladder(GAME).won, "Rung 2 is open!" in said) == (won, bool(won))
    profiles.choose(profiles.create("Ada").id)
    assert Ladder(GAME).won == 0


async def test_a_loss_opens_nothing(weak_cpus):
    session = Ladder(GAME).play(1)
    session.match.amend(seed=1)
    session.match.bots[1 - session.seat] = load_bot(session.match.game, "normal")
    assert "try again" in await finish(session, "random") and Ladder(GAME).won == 0


def test_the_table_follows_from_the_date():
    tables = [table_of(load_game(GAME), DAY - timedelta(back)) for back in range(30)]
    assert tables[0] == (649262295285, 1, "rung8", ["robot", "rabbit"])
    assert len({it.seed for it in tables}) == 30 and {it.seat for it in tables} == {0, 1, 2}


async def test_par_is_the_top_cpus_score_and_only_the_first_try_counts(weak_cpus):
    session = Daily(GAME).play(DAY)
    players = [*session.match.players]
    players[session.seat] = Player(name="Top", kind="cpu:easy")
    alone = Match.new(session.match.game, players, seed=session.match.header.seed)
    alone.run()
    said = await finish(session, "random")
    score, par = session.match.result.scores[session.seat], alone.result.scores[session.seat]
    line = str(Daily(GAME).to_paste(str(DAY)))
    assert line.replace("−", "-") in said
    assert line.startswith(f"Meeple Zooloretto 2027-01-02 · {score}, par {par} (")
    assert line.endswith("streak 1")
    assert "Practice" in await finish(Daily(GAME).play(DAY), "normal")
    assert str(Daily(GAME).to_paste(str(DAY))) == line


async def test_leaving_leads_back_to_the_same_try_even_a_day_later(weak_cpus, monkeypatch):
    first = Daily(GAME).play(DAY)
    await heard_from(first, "", "", "quit")
    monkeypatch.setattr(daily, "today", lambda: DAY + timedelta(1))
    again = Daily(GAME).play(DAY)
    assert isinstance(again, DailySession) and again.match.record().moves == first.match.record().moves != []
    await finish(again)
    assert "Streak: 1 day" in str(Daily(GAME).standing())
    assert "streak 2" in await finish(Daily(GAME).play(DAY + timedelta(1)))
    assert "streak" not in await finish(Daily(GAME).play(DAY - timedelta(1)))
    assert "Streak: 2 days" in str(Daily(GAME).standing())
    monkeypatch.setattr(daily, "today", lambda: DAY + timedelta(3))
    assert "Streak: 0 days" in str(Daily(GAME).standing())


@pytest.mark.parametrize("aid", ["undos", "hints", "deleting"])
async def test_help_keeps_the_streak_and_shows_in_the_line(weak_cpus, aid):
    session = Daily(GAME).play(DAY)
    if aid == "deleting":
        await heard_from(session, "", "quit")
        session.file.path.unlink()
        session = Daily(GAME).play(DAY)
    else:
        session.match.amend(**{aid: 1})
    assert "streak 1 · with help" in await finish(session)


@pytest.mark.parametrize(
    "text", ["", "today", "2027-02-30", "20270101", "2026-W01-1", "0000-01-01", "2027-01-03"]
)
def test_a_bad_or_future_date_is_refused_plainly(text, capsys):
    with pytest.raises(SystemExit, match="1"):
        main(["daily", GAME, "--date", text, "--plain"])
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and text in err and "2027-01-02" in err
    assert ("has not come yet" if text == "2027-01-03" else "is not a date") in err


def test_a_challenge_that_makes_no_sense_is_an_ordinary_game():
    session = Ladder(GAME).play(1)
    session.match.amend(challenge="rung-x")
    session.saver.save()
    session.closed()
    resumed = LocalSession.resume(session.file.path)
    assert type(resumed) is LocalSession
    resumed.closed()


async def test_the_first_version_of_progress_is_kept_whole(weak_cpus, home):
    sample(1, home)
    before = json.loads(progress.path().read_text())
    await finish(Daily(GAME).play(DAY))
    after = json.loads(progress.path().read_text())
    assert after["version"] == 2 and after["accuracy"] == before["accuracy"]
    old, new = before["profiles"]["first"], after["profiles"]["first"]
    assert new["solved"] == old["solved"]
    for was, now in zip(old["slips"], new["slips"], strict=True):
        assert was.pop("difficulty") == now["rating"] and was.items() <= now.items()


def test_a_newer_progress_is_left_alone(home):
    home.mkdir(exist_ok=True)
    progress.path().write_text('{"version": 3}')
    with pytest.raises(GameError, match="format"):
        Daily(GAME).play(DAY)
    assert progress.path().read_text() == '{"version": 3}'


async def test_the_pages_show_the_second_version_of_progress(home):
    sample(2, home)
    async with running(ChallengePage(Ladder("metropolis"))) as user:
        await user.sees("Rung 4: Rusty (keen to deal)")
        await user.press("down", "enter")
        await user.sees("Win rung 4 first.")
    async with running(ChallengePage(Daily(GAME))) as user:
        await user.press("c")
        assert (
            user.page.app.clipboard == "Meeple Zooloretto 2027-01-02 · 27, par 24 (+3) · place 1/3 · streak 2"
        )


@pytest.mark.parametrize("flag", ["--plain", "--analyse", "--review"])
def test_an_unfinished_try_is_closed_to_the_coach(flag, capsys):
    session = Daily(GAME).play(DAY)
    session.saver.save()
    session.closed()
    with pytest.raises(SystemExit, match="1"):
        main(["replay", str(session.file.path), flag])
    assert "Finish this game first" in capsys.readouterr().err
