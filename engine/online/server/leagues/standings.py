"""A league's points and tie-breaks, and how it is shown."""

from fractions import Fraction

from engine.match import places_by
from engine.online.server.leagues.league import Fixture, League
from engine.online.wire import news

FIRST_PLACE_POINTS = 12


def points(fixture: Fixture) -> list[Fraction]:
    """The same range at a table of any size. Equals share those of their places, and a no-show has none."""
    places = fixture.places
    return [
        Fraction(0)
        if seat in fixture.no_shows
        else FIRST_PLACE_POINTS
        * (sum(other > place for other in places) + Fraction(places.count(place) - 1, 2))
        / (len(places) - 1)
        for seat, place in enumerate(places)
    ]


def standings(league: League) -> list[news.Entrant]:
    """By points, then wins, then the average points of the rivals met."""
    numbers = range(len(league.entries))
    totals, wins, games = [Fraction(0) for _ in numbers], [0 for _ in numbers], [0 for _ in numbers]
    rivals: list[list[int]] = [[] for _ in numbers]
    for fixture in league.fixtures:
        for number, place, earned in zip(fixture.entrants, fixture.places, points(fixture), strict=False):
            totals[number] += earned
            wins[number] += place == 1
            games[number] += 1
            rivals[number] += [other for other in fixture.entrants if other != number]
    opposition = [Fraction(sum(totals[other] for other in met), len(met) or 1) for met in rivals]
    places = places_by([*zip(totals, wins, opposition, strict=True)], [])
    rows = [
        news.Entrant(
            player=entry.player,
            place=places[number],
            points=_shown(totals[number]),
            wins=wins[number],
            opposition=_shown(opposition[number]),
            games=games[number],
            dropped=entry.dropped,
        )
        for number, entry in enumerate(league.entries)
    ]
    return sorted(rows, key=lambda row: row.place)


def _shown(amount: Fraction) -> float:
    return float(round(amount, 2))


def summary(league: League, yours: bool = False) -> news.LeagueSummary:
    return news.LeagueSummary(
        code=league.code,
        title=league.title,
        game=league.setup.game,
        stage=league.stage,
        entrants=len(league.entries),
        size=league.size,
        round=league.round,
        rounds=league.rounds,
        yours=yours,
    )


def view(league: League) -> news.League:
    """As a stranger sees it."""
    games = [
        news.LeagueGame(
            round=fixture.round,
            names=[league.entries[number].player.name for number in fixture.entrants],
            table=None if fixture.places else fixture.table,
            record=fixture.record,
            places=fixture.places,
            points=[*map(_shown, points(fixture))],
            no_shows=fixture.no_shows,
        )
        for fixture in league.fixtures
    ]
    setup = news.SetupShown(**dict(league.setup))
    return news.League(
        summary=summary(league), setup=setup, standings=standings(league), games=games, host=league.host
    )


def invite(league: League) -> news.Invite:
    setup, players = league.setup, [entry.player for entry in league.entries]
    table = news.Summary(
        code=league.code,
        game=setup.game,
        seats=league.size,
        names=[player.name for player in players],
        looks=[
            news.Look(character=player.character, token=player.token, bot=player.bot) for player in players
        ],
        playing=league.stage != "open",
        private=setup.private,
        days_per_move=setup.days_per_move,
    )
    return news.Invite(table=table, host=league.host, league=summary(league))
