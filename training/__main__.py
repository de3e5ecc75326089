"""The command: `python -m training GAME`."""

from concurrent.futures import Executor
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import click

from engine.arena.cluster import dask_cluster
from engine.arena.pool import LocalPool, all_cores
from engine.core.errors import BadWeights, GameError
from training.recipe import Recipe
from training.rounds import OtherRecipe, train, write_network

GAMES = ("metropolis", "zooloretto")


@click.command()
@click.argument("game", type=click.Choice(GAMES, case_sensitive=False))
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="For the games and each round's network. A run resumes from it.  [default: training/runs/GAME]",
)
@click.option("--jobs", type=click.IntRange(1), default=all_cores, help="Processes.  [default: all cores]")
@click.option("--cluster", metavar="ADDRESS", help="Play the games on this Dask scheduler's workers.")
@click.option("--miniature", is_flag=True, help="Two rounds of two games. The shipped weights stay.")
def main(game: str, folder: Path | None, jobs: int, cluster: str | None, miniature: bool) -> None:
    """Learn GAME's value from self-play, and replace the weights that the package ships."""
    recipe: Recipe = import_module(f"training.{game}").RECIPE
    folder = folder or Path(__file__).parent / "runs" / game
    if miniature:
        folder /= "miniature"
        rounds = [plan._replace(games=2) for plan in recipe.rounds[:2]]
        recipe = recipe._replace(rounds=rounds, games_per_task=1, weights=folder / "weights.npz")
    try:
        with ExitStack() as stack:
            executor: Executor
            if cluster is None:
                executor = stack.enter_context(LocalPool(jobs))
            else:
                executor = stack.enter_context(dask_cluster(cluster)).executor
            network = train(recipe, folder, executor, click.echo)
        write_network(recipe.weights, network, recipe)
    except BadWeights as error:
        file = error.values["file"]
        raise click.ClickException(
            f"{file} is damaged or of other features. Use an empty --folder."
        ) from None
    except OtherRecipe as error:
        raise click.ClickException(f"{error} Use an empty --folder.") from None
    except (GameError, OSError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote {recipe.weights}")


if __name__ == "__main__":
    main()
