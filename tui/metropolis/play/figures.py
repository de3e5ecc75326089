"""What Metropolis adds to the statistics and the ranking."""

from collections.abc import Callable, Mapping

from engine.stats.careers import Career
from metropolis import GROUPS, SQUARES
from tui.metropolis.play.skins import skin
from tui.play.figures import Figures
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import money


def landings_of(career: Career) -> list[int]:
    return [career.tally[f"landed:{square.square}"] for square in SQUARES]


def best_groups(career: Career) -> list[tuple[str, int]]:
    rents = [(group, career.tally[f"rent:{group}"]) for group in GROUPS]
    return sorted((entry for entry in rents if entry[1]), key=lambda entry: -entry[1])


class MetropolisFigures(Figures):
    best_score = N_("Greatest fortune")

    def score(self, score: float) -> str:
        return money(round(score))

    def records(self) -> Mapping[str, tuple[str, Callable[[int], str]]]:
        return {
            "rent_earned": (N_("Most rent in a game"), money),
            "trades": (N_("Most trades in a game"), str),
        }

    def rows(self, career: Career) -> list[tuple[Words, Words]]:
        tally = career.tally
        completed = sum(tally[f"completed:{group}"] for group in GROUPS)
        return [
            (_("Rent earned"), money(tally["rent_earned"])),
            (_("Rent paid"), money(tally["rent_paid"])),
            (_("Colours completed"), f"{completed:,}"),
            (_("Trades made"), f"{tally['trades']:,}"),
            (_("Auctions won"), f"{tally['auctions_won']:,}"),
            (_("Spent at auctions"), money(tally["auction_spent"])),
        ]

    def favourites(self, career: Career) -> list[tuple[Words, Words]]:
        landings = landings_of(career)
        often = sorted((square for square, count in enumerate(landings) if count), key=lambda n: -landings[n])
        colours = [f"{skin().colour_name(group)} {money(rent)}" for group, rent in best_groups(career)]
        squares = [f"{skin().name(square)} {landings[square]:,}" for square in often]
        return [
            (_("Best colours, by rent"), Line.join(", ", colours[:3])),
            (_("Most landings"), Line.join(", ", squares[:3])),
        ]
