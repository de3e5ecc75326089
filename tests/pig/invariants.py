"""What every move of Pig keeps true. The conformance suite calls `check`."""


def check(before, move, after, events):
    banked = {event.seat: event.points for event in events if type(event).__name__ == "Banked"}
    assert after.scores == tuple(score + banked.get(seat, 0) for seat, score in enumerate(before.scores))
