import pytest

from tests.engine.games import played


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_tally_agrees_with_the_final_position(seed):
    match = played("zooloretto", ("Ada", "Ben", "Cleo"), seed)
    events = [event for index in range(len(match.history)) for event in match.events_at(index)]
    births = [event for event in events if type(event).__name__ == "YoungBorn"]
    tallies = match.game.tally(events, match.state)
    for seat, (counts, zoo) in enumerate(zip(tallies, match.state.zoos, strict=True)):
        assert counts["births"] == sum(birth.seat == seat for birth in births)
        assert counts["births"] == sum(count for key, count in counts.items() if key.startswith("born:"))
        assert counts["full_enclosures"] == sum(enclosure.room == 0 for enclosure in zoo.enclosures)
        assert counts["barn_losses"] == 2 * len({tile.partition(":")[0] for tile in zoo.barn})
    assert any(counts["barn_losses"] for counts in tallies)
