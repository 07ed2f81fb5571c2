"""`cutcard drill`"""

from contextlib import closing, nullcontext
from random import Random
from typing import Annotated

from typer import Argument, Option

from cutcard.cli.compiling import telling_of_compiling
from cutcard.cli.options import parse_seed
from cutcard.cli.players import PlayerName, choose_player
from cutcard.engine.count import parse_system
from cutcard.engine.rules import Rules
from cutcard.training.questions import DRILLS


def drill(
    name: Annotated[str | None, Argument(metavar="[DRILL]", help=", ".join(DRILLS))] = None,
    questions: Annotated[int | None, Option(min=1, metavar="N", help="Stop after N.")] = None,
    pace: Annotated[
        float, Option(min=0, max=10, metavar="SECONDS", help="A card, in a countdown.")
    ] = 0.8,
    count: Annotated[str | None, Option(metavar="SYSTEM", help="By default, your table's.")] = None,
    rules: Annotated[str | None, Option(metavar="TEXT", help="By default, your table's.")] = None,
    player: PlayerName = None,
    seed: Annotated[str | None, Option(metavar="N", help="Repeatable questions.")] = None,
) -> None:
    """Practise strategy and counting."""
    from cutcard.game.database import save_path
    from cutcard.game.preferences import HOST
    from cutcard.game.save import Save
    from cutcard.terminal.drilling import choose_drill, run_drill
    from cutcard.training.drills import Drill, parse_drill

    name, rng = name and parse_drill(name), Random(parse_seed(seed))
    chosen, system = None if rules is None else Rules.parse(rules), count and parse_system(count)
    with closing(Save(save_path(), exclusive=False)) as save:
        table = save.table
        seated = [place.player for place in table.places] if table else []
        player = choose_player(player, dict(table.players) if table else {}, seated)
        if not (name := name or choose_drill(save, player)):
            return
        chosen = chosen or (table.rules if table else Rules())
        sitting = Drill(
            name,
            save,
            player,
            chosen,
            system or parse_system(save.preferences_of(HOST).count_system),
            rng,
        )
        with telling_of_compiling() if Drill.needs_analyzer(name) else nullcontext():
            run_drill(sitting, questions, pace)
