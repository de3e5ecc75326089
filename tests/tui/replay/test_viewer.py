import pytest

from engine.match import Match
from engine.record import Clock
from engine.record_file import read_record
from tests.engine.games import AS_SHOWN, AWKWARD_NAMES, played, player, saved
from tests.tui.archive.steady import assert_fits
from tests.tui.driver import SIZES, running
from tests.tui.replay.viewer import replay_table
from tui.kit.text import cut
from tui.play.local import LocalSession
from tui.play.replay import session
from tui.play.replay.branch import branched
from tui.prefs.folders import games_folder
from tui.prefs.settings import settings
from tui.prefs.viewer import OWNER

GAMES = ["metropolis", "zooloretto"]
DRAMA = [
    *["0 offer 1 give cash:100 get 3", "1 accept", "0 roll", "* dice 2 4", "0 auction", "0 pass", "1 pass"],
    *["1 roll", "* dice 1 3", "1 bankrupt"],
]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(session, "MOVE_SECONDS", 0)
    monkeypatch.setattr("tui.table.playback.READING_SECONDS", 0)
    settings.override(reduced_motion=True)


def drama():
    position = {"players": [{}, {"cash": 0}], "deeds": {"1": {"owner": 0}, "3": {"owner": 1}}}
    record = played("metropolis", stop=0).record().model_copy(update={"position": position})
    match = Match(record.model_copy(update={"moves": DRAMA[:-1]}))
    while not match.over:
        match.play(match.game.fallback(match.state))
    return match


def at(user):
    """The moment on the screen."""
    table = user.page
    assert table.state is table.match.state_at(table.session.at)
    return table.session.at


def first_with(match, name, after=0):
    happened = (
        i for i in range(after, len(match.history)) for e in match.events_at(i) if type(e).__name__ == name
    )
    return next(happened) + 1


@pytest.mark.parametrize("game", GAMES)
async def test_the_viewer(game, snapshot):
    async with running(replay_table(played(game), 60)) as user:
        await user.until(lambda: user.page.session.chances)
        assert user.text == snapshot


@pytest.mark.parametrize("game", GAMES)
async def test_steps_by_move_turn_and_round_in_both_directions(game):
    match = played(game)
    turn = first_with(match, "TurnBegan", 40)
    round_ = first_with(match, "RoundBegan", turn)
    async with running(replay_table(match, 40)) as user:
        for keys, expected in [
            (["right", "right", "left"], 41),
            (["left", "down"], turn),
            (["right", "up"], turn),
            (["]"], round_),
            (["]", "["], round_),
            (["home", "left", "up", "["], 0),
            (["end", "right", "down", "]"], len(match.history)),
        ]:
            await user.press(*keys)
            assert at(user) == expected
            assert f"Move {expected} of {len(match.history)}" in user.text


@pytest.mark.parametrize(
    ("name", "event"),
    [
        ("trade", "Traded"),
        ("auction", "AuctionOpened"),
        ("completed colour", "ColourCompleted"),
        ("bankruptcy", "WentBankrupt"),
        ("birth", "YoungBorn"),
    ],
)
async def test_jumps(name, event):
    match = played(names=("Ada", "Ben", "Cleo"), seed=2) if name == "birth" else drama()
    async with running(replay_table(match)) as user:
        await user.press("t")
        await user.click(name)
        assert at(user) == first_with(match, event)
        await user.press("<")
        assert f"No {name} comes earlier." in user.text
        await user.press("left", ">")
        assert at(user) == first_with(match, event)
        assert_fits(user)


@pytest.mark.parametrize("game", GAMES)
async def test_the_mouse_alone_works_the_timeline_and_the_buttons(game):
    match = played(game)
    async with running(replay_table(match)) as user:
        await user.until(lambda: user.page.session.chances)
        x, y = user.find("◂ move")
        await user.click((x + 18, y - 1))
        middle = at(user)
        assert 0.2 < middle / len(match.history) < 0.7
        await user.click("◂ move")
        assert at(user) == middle - 1
        await user.click(" ▸ ◂ turn")
        assert at(user) == middle
        await user.click(" + ")
        assert "2×" in user.text and user.page.session.speed() == 0.5


@pytest.mark.parametrize("game", GAMES)
async def test_it_plays_to_the_end_and_shows_the_result(game):
    match = played(game)
    async with running(replay_table(match, len(match.history) - 25)) as user:
        await user.press("enter")
        assert at(user) == len(match.history) and not user.page.session.playing
        await user.press("enter")
        assert "wins!" in user.text
        await user.press("escape", "left")
        assert at(user) == len(match.history) - 1


async def test_pausing_stops_it_and_the_record_is_untouched(monkeypatch):
    monkeypatch.setattr(session, "MOVE_SECONDS", 0.5)
    match = played()
    async with running(replay_table(match)) as user:
        await user.press("space", settle=False)
        await user.until(lambda: user.page.session.shown >= 1)
        await user.press("space")
        assert 1 <= at(user) < len(match.history) and "⏎ Play" in user.text
    assert match.record() == played().record() and not games_folder().exists()


async def test_a_game_with_no_moves():
    async with running(replay_table(played(stop=0))) as user:
        await user.press("enter", "right", "]", ">", "end", "r")
        await user.sees("No decision was clearly worse")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", GAMES)
async def test_names_are_plain_text_and_everything_fits(game, size):
    async with running(replay_table(played(game, (*AWKWARD_NAMES, "W" * 100)), 90), size) as user:
        await user.until(lambda: user.page.session.chances)
        assert all(str(cut(name, 7, "")) in user.text for name in AS_SHOWN), user.text
        for keys in ([], ["t"], ["escape", "e"], ["enter"], ["escape", "."], ["escape", "end"]):
            await user.press(*keys)
            assert_fits(user)


@pytest.mark.parametrize("game", GAMES)
async def test_play_from_here_begins_a_new_game_and_leaves_the_original_alone(game):
    match = played(game, ("Ada", "Ben"), hints=3)
    original = saved(games_folder() / "original.json", match)
    text = original.read_text()
    async with running(replay_table(match, 50)) as user:
        await user.press("f", "down", "down", "right", "s")
        assert isinstance(user.page.session, LocalSession)
        branch = read_record(user.page.session.file.path)
    assert branch.moves[:50] == match.record().moves[:50]
    assert [seat.level is None for seat in branch.players] == [True, False]
    assert (branch.branched_from, branch.hints, branch.result) == (match.header.id, 0, None)
    assert branch.id != match.header.id and branch.seed != match.header.seed
    assert original.read_text() == text


async def test_there_is_no_playing_on_from_the_end():
    async with running(replay_table(played())) as user:
        await user.press("end", "f")
        assert "The game is over here." in user.text


async def test_a_branch_never_takes_over_a_users_bot():
    async with running(replay_table(played(names=("Ada", "cpu:evil.py")), 1)) as user:
        await user.press("f", "enter")
        assert user.page.match.players[1].kind == "cpu:normal"


def test_a_branch_of_a_timed_game_has_time_left():
    match = played("metropolis", stop=80, clock=Clock(limit=600.0, used=400.0))
    assert branched(match, 20, [*map(player, "AB")]).header.clock == Clock(limit=600.0, used=100.0)


async def test_a_visitor_gets_no_way_to_the_hosts_files(monkeypatch):
    monkeypatch.setattr(OWNER, "at_home", False)
    async with running(replay_table(played(), 9)) as user:
        await user.press("e", "f")
        assert not user.page.dialogs and len(user.app.pages) == 1
        await user.press("escape")
        assert "Study this game" in user.text and "Try other moves" not in user.text
        assert "Export" not in user.text and "Play from here" not in user.text


async def test_one_key_leaves_the_viewer():
    async with running() as user:
        title = user.page
        user.app.open_page(replay_table(played(), 20))
        await user.press("q")
        assert user.page is title
