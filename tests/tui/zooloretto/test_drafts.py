"""The decisions with no screen, and the same ones in both fronts."""

from itertools import chain
from pathlib import Path
from random import Random

import pytest

from engine.match import Match
from engine.record_file import read_record
from tests.tui.driver import running
from tests.tui.zooloretto.positions import FIVE, PAIR, position, table_at, zoo
from tui.plain.dialogue import numbered
from tui.play.local import LocalSession
from tui.play.session import Session
from tui.zooloretto.play.targets import place_target, tile_target, truck_target
from tui.zooloretto.play.trucks import Loading, Unloading
from tui.zooloretto.play.turn import Turn
from zooloretto import View
from zooloretto.coach.worth import top_worth


class Person:
    """The least of fronts: the open drafts, of which the last is asked."""

    def __init__(self, session):
        self.session, session.display = session, self
        self.decided()

    def decided(self):
        self.session.catch_up()
        state, self.drafts = self.session.match.state, []
        if state.phase in ("turn", "load", "place"):
            self.open(self.session.asker.ask(state.turn))

    def open(self, draft, instead_of=None):
        self.dismiss(instead_of)
        self.drafts.append(draft)
        draft.front = self

    def dismiss(self, draft):
        self.drafts = [it for it in self.drafts if it is not draft]

    @property
    def question(self):
        return self.drafts[-1].ask()

    def choose(self, *ids):
        for id in ids:
            self.question[id or self.question.obvious].take(self)

    @property
    def played(self):
        return [str(move) for _state, move in self.session.match.history]


def person_at(start, moves=(), **options):
    return Person(table_at(start, moves, **options).session)


def test_a_bought_animal_goes_to_her_mate():
    record = read_record(Path(__file__).with_name("buying-a-mate.json"))
    person = Person(LocalSession.begin(Match(record)))
    person.choose("spend", "buy", None)
    assert "0 buy 1 chimp:f e1" in person.question
    person.choose(None)
    assert person.played[-1] == "0 buy 1 chimp:f e2"


@pytest.mark.parametrize(("pen", "tile"), [("panda:m", "panda:f"), ("panda panda", "panda")])
def test_a_moved_animal_joins_its_kind_rather_than_an_empty_enclosure(pen, tile):
    person = person_at(position([zoo("", "", pen, barn=tile), zoo()], ["", "", ""]))
    person.choose("spend", "move", None, None)
    assert person.played == [f"0 move {tile} e2"]


def test_a_truck_says_what_it_brings_and_shows_the_zoo_after_it():
    person = person_at(PAIR)
    truck = person.question["0 take 1"]
    assert (truck.number, truck.targets, str(truck.note)) == (2, [truck_target(1)], "points +9, a birth")
    assert str(truck.help) == "A young is born. An enclosure fills."
    assert "panda:young" in View(person.drafts[-1].outcomes[truck.id].after).zoo(0).enclosures[0].animals


def test_a_truck_has_one_worth_from_loading_to_placing():
    match = Match(read_record(Path(__file__).with_name("zoo-against-experts.json")))
    asker = Session(match).asker
    assert Loading(asker, match.state_at(73)).worths["0 load 1"][0] == (4, 0)
    assert {top_worth(match.state_at(at), 0, ["barrow"]) for at in range(73, 82)} == {(4, 0)}
    taking = Turn(asker, match.state_at(81)).taking
    truck = taking.ask()["0 take 1"]
    assert str(truck.note) == "points +4"
    assert [*map(str, taking.prospect(truck))] == ["Worth +4. Settling for +3 pays later:"]
    assert max(it.points for it in Unloading(asker, match.state_at(82), None, []).outcomes.values()) == 4


@pytest.mark.parametrize("players", [2, 5])
def test_taking_a_truck_brings_the_worth_that_loading_showed(players):
    for match in positions_of_a_random_game(players, 1):
        if (state := match.state).phase == "turn":
            for outcome in Turn(Session(match).asker, state).outcomes.values():
                tiles = state.trucks[outcome.moves[0].truck]
                assert (outcome.points, outcome.coins) == top_worth(state, state.turn, tiles)


def test_a_truck_is_a_draft_until_its_last_tile():
    person = person_at(PAIR)
    person.choose("0 take 1")
    person.question["tile"].change("panda:f")
    assert person.question[person.question.obvious].targets == [place_target(0, "e0")]
    person.choose(None)
    assert len(person.drafts[-1].view.zoo(0).enclosures[0].animals) == 5 and person.played == []
    person.choose("start-over")
    assert person.question.id == "turn"
    person.choose("0 take 1", "best")
    assert len(person.played) == 3 and person.session.match.state.turn == 1


def test_a_money_action_names_its_cost_its_tiles_or_why_it_is_closed():
    person = person_at(position([zoo("panda", barn="camel camel:m", coins=1), zoo()], ["", "", ""]))
    person.choose("spend")
    assert person.question.obvious is None and str(person.question["swap"].note) == "$1"
    assert "this costs $3, and you have $1" in str(person.question["expand"].why_not)
    person.choose("swap")
    camels = [tile_target(0, "barn", "camel"), tile_target(0, "barn", "camel:m")]
    assert person.question["0 barn camel"].targets == camels


def test_trucks_keep_their_numbers():
    assert {n: it.id for n, it in numbered(person_at(FIVE).question).items()} == {
        0: "draw",
        **{truck + 1: f"0 take {truck}" for truck in range(4)},
        9: "spend",
    }
    assert [*numbered(person_at(FIVE, ["0 draw", "* tile panda"]).question)] == [1, 4]


def positions_of_a_random_game(players, seed):
    match = table_at({"zoos": [zoo(coins=9)] * players}, boxed=True).match
    random = Random(seed)
    while not match.over:
        if match.state.phase == "tile":
            match.play(match.chance_move())
        yield match
        match.play(random.choice(match.state.legal_moves()))


def first_moves(draft):
    """Those that can be reached from it, in notation."""
    if draft.ask().id == "place":
        found = set()
        for tile in draft.view.hand:
            draft.hold(tile)
            found |= {it.id for it in draft.ask().choices if it.targets}
        return found
    found = set()
    for choice in draft.ask().choices:
        if choice.why_not is None and (choice.commits or " take " in choice.id):
            found.add(f"{draft.seat} draw" if choice.id == "draw" else choice.id)
        elif choice.why_not is None:
            found |= first_moves(choice.run())
    return found


@pytest.mark.parametrize("players", [2, 4])
def test_every_legal_move_is_offered_and_enter_never_begins_to_spend(players):
    for match in positions_of_a_random_game(players, players):
        draft = Session(match).asker.ask(match.state.turn)
        question = draft.ask()
        assert question.obvious != "spend" and question[question.obvious].why_not is None
        assert first_moves(draft) == {str(move) for move in match.state.legal_moves()}


def test_enter_keeps_a_bought_or_moved_tile_out_of_the_barn_and_misses_no_birth():
    births = 0
    for match in chain.from_iterable(positions_of_a_random_game(3, seed) for seed in range(4)):
        turn = Session(match).asker.ask(match.state.turn)
        for verb in ("buy", "move"):
            for source in turn.action(verb).run().ask().choices if turn.view.moves(verb) else ():
                outcomes = (step := source.run()).outcomes
                chosen = outcomes[step.ask().obvious]
                assert chosen.moves[0].place != "barn" or len(outcomes) == 1
                if any(birth.place != "barn" for it in outcomes.values() for birth in it.births):
                    births += 1
                    assert chosen.births
    assert births


async def test_enter_plays_the_same_game_at_the_table_as_with_no_screen():
    person = person_at(FIVE)
    match = person.session.match
    while not match.over:
        if person.drafts:
            person.choose(None)
        else:
            match.play(match.chance_move())
            person.decided()
    async with running(table_at(FIVE)) as user:
        table = user.page
        while not table.match.over:
            await user.press("enter")
        assert [str(move) for _state, move in table.match.history] == person.played
