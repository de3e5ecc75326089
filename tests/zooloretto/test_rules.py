"""The rule book, by its numbers: what each move makes happen, and why one is refused."""

import pytest

from engine import BadSetup
from tests.zooloretto.positions import LAST_ROUND, events_of, play, position, refusal, zoo
from zooloretto import GAME, Move, View
from zooloretto import events as e
from zooloretto import refusals as no


@pytest.mark.parametrize(
    ("players", "species", "trucks", "tiles"),
    [(2, 5, [1, 2, 3], 79), (3, 6, [3] * 3, 90), (4, 7, [3] * 4, 101), (5, 8, [3] * 5, 112)],
)
def test_z2_the_table_grows_with_the_players(players, species, trucks, tiles):
    view = View(GAME.start(players))
    assert len(view.species) == species
    assert [truck.spaces for truck in view.trucks] == trucks
    assert (view.draw_pile, view.end_pile) == (tiles - 15, 15)


@pytest.mark.parametrize(
    "species", [["zebra", "camel", "Panda", "chimp", "kangaroo"], "camel, panda,chimp,zebra,KANGAROO"]
)
def test_z2_species_may_be_named_in_any_order(species):
    assert View(GAME.start(2, {"species": species})).species == (
        "camel",
        "panda",
        "chimp",
        "zebra",
        "kangaroo",
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"species": ["panda"]}, "2 players need 5 species, not 1"),
        ({"species": ["panda"] * 5}, 'lists "panda" twice'),
        ({"species": ["dodo"]}, "The species are: flamingo, camel"),
        ({"species": 5}, "species must be a list"),
        ({"boxed": "yes"}, "boxed must be true or false"),
        ({"boxes": True}, "The options are: boxed, species"),
        ([], "options must be an object"),
    ],
)
def test_z2_a_wrong_option_is_named(options, message):
    with pytest.raises(BadSetup, match=message):
        GAME.start(2, options)


def test_z4_a_tile_is_drawn_by_its_number_in_the_bag_and_loaded():
    state = play(position(bag={"coin": 12, "panda": 7, "camel:f": 1}), "0 draw")
    chances = [(str(move), weight) for move, weight in state.chances()]
    assert chances == [("* tile camel:f", 1), ("* tile coin", 12), ("* tile panda", 7)]
    assert events_of(state, "* tile panda") == [e.TileDrawn(0, "panda", from_end_pile=False)]
    assert events_of(state, "* tile panda", "0 load 2") == [e.TileLoaded(0, "panda", 2), e.TurnBegan(1)]


def test_z5_coin_tiles_become_coins_before_anything_is_placed():
    assert events_of(position(trucks=["", "", "coin panda coin"]), "0 take 2") == [
        e.TruckTaken(0, 2, ("coin", "coin", "panda")),
        e.CoinsMoved(None, 0, 2, "truck"),
    ]


def test_z6_a_purchase_pays_the_bank_and_the_seller_and_may_fill_an_enclosure():
    state = position(zoo("", "camel camel camel"), zoo(barn="camel"))
    assert events_of(state, "0 buy 1 camel e1") == [
        e.CoinsMoved(0, None, 1, "buy"),
        e.CoinsMoved(0, 1, 1, "buy"),
        e.TileBought(0, 1, "camel", "e1"),
        e.EnclosureFilled(0, "e1", "camel", 1),
        e.CoinsMoved(None, 0, 1, "filling"),
        e.TurnBegan(1),
    ]


def test_z8_in_a_swap_both_groups_move_and_then_the_young_are_born():
    state = position(zoo("camel", barn="panda:m panda:m panda:f panda:f"))
    pandas = ("panda:f", "panda:f", "panda:m", "panda:m")
    assert events_of(state, "0 swap e0 barn panda") == [
        e.CoinsMoved(0, None, 1, "swap"),
        e.AnimalsSwapped(0, "e0", "barn", "camel", "panda", ("camel",), pandas),
        e.YoungBorn(0, "panda", "e0", "e0"),
        e.YoungBorn(0, "panda", "e0", "barn"),
        e.EnclosureFilled(0, "e0", "panda", coins=0),
        e.TurnBegan(1),
    ]


def test_z8_a_bought_mate_breeds():
    state = play(position(zoo("panda:f"), zoo(barn="panda:m")), "0 buy 1 panda:m e0")
    assert View(state).zoo(0).enclosures[0].animals == ("panda", "panda", "panda:young")


@pytest.mark.parametrize("boxed", [False, True])
def test_z9_a_parent_on_the_last_space_is_paid_once(boxed):
    state = position(zoo("panda panda panda panda:f", barn="panda:m"), boxed=boxed)
    assert View(play(state, "0 move panda:m e0")).zoo(0).coins == 2 - 1 + 2


def test_z9_a_stall_beside_a_full_enclosure_earns_nothing():
    state = position(zoo("panda " * 5, barn="kiosk"), boxed=True)
    assert events_of(state, "0 move kiosk e0")[1:] == [e.TileMoved(0, "kiosk", "e0"), e.TurnBegan(1)]


def test_z10_the_round_lasts_until_the_last_tile_is_placed():
    state = position(zoo(), zoo(done=True), trucks=["kiosk", "camel panda", None])
    assert play(state, "0 take 1", "0 place camel e0").round == 1
    assert events_of(state, "0 take 1", "0 place camel e0", "0 place panda e1") == [
        e.TilePlaced(0, "panda", "e1"),
        e.TruckCleared(0, ("kiosk",)),
        e.RoundBegan(2, first=0),
        e.TurnBegan(0),
    ]


@pytest.mark.parametrize(
    ("boxed", "plain", "from_end_pile", "last"),
    [
        (False, 5, False, False),
        (False, 4, False, True),
        (False, 3, True, False),
        (True, 4, False, False),
        (True, 3, True, True),
    ],
)
def test_z11_one_draw_announces_the_last_round(boxed, plain, from_end_pile, last):
    state = position(bag={"coin": 12, "panda": plain}, boxed=boxed)
    expected = [e.TileDrawn(0, "coin", from_end_pile)] + [e.LastRoundBegan(1)] * last
    assert events_of(state, "0 draw", "* tile coin") == expected


@pytest.mark.parametrize(
    ("rival", "winners", "scores", "tie_break"),
    [
        (zoo("kiosk", coins=0, done=True), (1,), (0, 2), "none"),
        (zoo(coins=2, done=True), (0,), (0, 0), "coins"),
        (zoo(coins=3, done=True), (0, 1), (0, 0), "shared"),
    ],
)
def test_z12_the_end_says_how_it_was_decided(rival, winners, scores, tie_break):
    state = position(zoo(), rival, trucks=["coin", "", None], bag=LAST_ROUND)
    assert events_of(state, "0 take 0")[-1] == e.GameOver(winners, scores, (3, rival["coins"]), tie_break)
    assert refusal(play(state, "0 take 0"), "1 draw") == no.GameIsOver()


BUSY = position(
    zoo("panda " * 5 + "kiosk", "camel", "", barn="camel barrow", coins=2),
    zoo(barn="leopard"),
    zoo(done=True),
    zoo(),
    trucks=["coin coin chimp", "", None, "zebra"],
)


@pytest.mark.parametrize(
    ("earlier", "move", "reason"),
    [
        ([], "1 draw", no.NotYourTurn(0)),
        ([], "9 draw", no.NotYourTurn(0)),
        ([], "2 draw", no.SittingOut(2)),
        ([], "* tile coin", no.NobodyIsDrawing()),
        ([], "0 load 1", no.NothingToLoad()),
        ([], "0 place camel e1", no.NothingToPlace()),
        ([], "0 take 1", no.TruckIsEmpty(1)),
        ([], "0 take 2", no.TruckIsGone(2)),
        ([], "0 take 4", no.NoSuchTruck(4)),
        (["0 draw"], "0 take 0", no.TileComesFirst()),
        (["0 draw"], "* tile kangaroo", no.NotInBag("kangaroo")),
        (["0 draw", "* tile coin"], "0 take 0", no.LoadFirst("coin")),
        (["0 draw", "* tile coin"], "0 load 0", no.TruckIsFull(0)),
        (["0 take 0"], "0 draw", no.PlaceFirst()),
        (["0 take 0"], "0 place zebra e2", no.NotInHand("zebra")),
        (["0 take 0"], "0 place chimp e1", no.OtherSpecies("e1", "camel")),
        (["0 take 0"], "0 place chimp e3", no.NoSuchEnclosure("e3")),
        ([], "0 move barrow e0", no.NoStallSpace("e0")),
        ([], "0 move camel barn", no.AlreadyInBarn("camel")),
        ([], "0 move camel:m e1", no.NotInBarn("camel:m")),
        ([], "0 shift kiosk e0 e1", no.StallsStay()),
        ([], "0 swap e0 e0", no.SamePlace()),
        ([], "0 swap e0 e1", no.GroupTooLarge("panda", 5, "e1", 4)),
        ([], "0 swap e0 e2", no.NoAnimalsToSwap("e2")),
        ([], "0 swap e1 barn camel", no.SameSpecies()),
        ([], "0 swap e1 barn barrow", no.SwapWholeSpecies()),
        ([], "0 buy 0 camel e1", no.NoSuchSeller()),
        ([], "0 buy 4 camel e1", no.NoSuchSeller()),
        ([], "0 buy 1 camel e1", no.NotForSale(1, "camel")),
        ([], "0 expand", no.TooFewCoins(3, 2)),
    ],
)
def test_a_refusal_names_its_cause(earlier, move, reason):
    assert refusal(play(BUSY, *earlier), move) == reason


def test_refusals_read_well_and_count_from_one():
    assert str(refusal(BUSY, "0 take 1")) == "You cannot take truck 2: it is empty."
    assert str(refusal(BUSY, "0 move camel:m e1")) == "There is no male camel in your barn."
    assert str(refusal(BUSY, "0 move barrow e0")) == "There is no free stall space beside enclosure 1."


@pytest.mark.parametrize("thing", ["0 draw", None, (0, "draw"), Move(0, "fly")])
def test_only_moves_are_legal(thing):
    assert BUSY.why_not(thing) == no.NotAMove()
