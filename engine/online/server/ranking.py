"""A server's own ranking for each game, worked out from its stored results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from engine.match import Match
from engine.online.wire.news import Ranking, Standing
from engine.stats.absences import earned_places
from engine.stats.ratings import Rating, first_rating, rate, rated_places

ROWS = 100


class Place(BaseModel):
    who: str
    """A person's id, or `cpu:LEVEL`."""
    name: str
    place: int
    won: float
    bot: bool | None = None


class Outcome(BaseModel):
    game: str
    id: str | None
    places: list[Place]

    @classmethod
    def of(cls, match: Match, people: Sequence[str | None]) -> "Outcome":
        winners = [seat for seat, place in enumerate(earned_places(match)) if place == 1]
        places = [
            Place(
                who=people[seat] or match.players[seat].kind,
                name=match.players[seat].level or match.players[seat].name,
                place=place,
                won=1 / len(winners) if seat in winners else 0,
                bot=match.players[seat].bot,
            )
            for seat, place in rated_places(match).items()
        ]
        return cls(game=match.game.name, id=match.header.id, places=places)


@dataclass
class _Entry:
    rating: Rating
    name: str = ""
    bot: bool | None = None
    games: int = 0
    wins: float = 0


class Rankings:
    def __init__(self) -> None:
        self._games: dict[str, dict[str, _Entry]] = defaultdict(dict)

    def count(self, outcome: Outcome) -> None:
        entries, places = self._games[outcome.game], outcome.places
        before = {
            it.who: entries[it.who].rating if it.who in entries else first_rating(outcome.game, it.who)
            for it in places
        }
        for who, rating in rate(before, [(place.who, place.place) for place in places]).items():
            entry = entries.setdefault(who, _Entry(rating))
            own = [place for place in places if place.who == who]
            entry.rating, entry.name, entry.bot = rating, own[0].name, own[0].bot
            entry.games += len(own)
            entry.wins += sum(place.won for place in own)

    def people(self) -> list[str]:
        return [who for entries in self._games.values() for who in entries if not who.startswith("cpu:")]

    def shown_to(self, person: str, game: str) -> Ranking:
        ranked = sorted(self._games.get(game, {}).items(), key=lambda item: -item[1].rating.points)
        standings = [
            Standing(
                place=place,
                name=entry.name,
                cpu=who.startswith("cpu:"),
                bot=entry.bot,
                rating=entry.rating.points,
                provisional=entry.rating.provisional,
                games=entry.games,
                wins=entry.wins,
                you=who == person,
            )
            for place, (who, entry) in enumerate(ranked, 1)
            if place <= ROWS or who == person
        ]
        return Ranking(
            game=game, standings=standings, ranked=[name for name, rows in self._games.items() if rows]
        )
