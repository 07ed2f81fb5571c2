"""`cutcard drill`"""

from contextlib import nullcontext
from random import Random
from typing import Annotated

from typer import Argument, Option

from cutcard.cli.output import print_notices, telling_of_compiling
from cutcard.cli.players import PlayerName, choose_player
from cutcard.engine.count import parse_system
from cutcard.engine.rules import Rules
from cutcard.engine.text.numbers import parse_seed
from cutcard.training.questions import DRILLS


def drill(
    name: Annotated[str | None, Argument(metavar="[DRILL]", help=", ".join(DRILLS))] = None,
    questions: Annotated[int | None, Option(min=1, metavar="N", help="Stop after N.")] = None,
    pace: Annotated[
        float, Option(min=0, max=10, metavar="SECONDS", help="For each card of a countdown.")
    ] = 0.8,
    count: Annotated[str | None, Option(metavar="SYSTEM", help="By default, your table's.")] = None,
    rules: Annotated[str | None, Option(metavar="TEXT", help="By default, your table's.")] = None,
    player: PlayerName = None,
    seed: Annotated[str | None, Option(metavar="N", help="Repeatable questions.")] = None,
) -> None:
    """Practise strategy and counting."""
    from cutcard.game.preferences import HOST, Preferences
    from cutcard.store.home import save_path
    from cutcard.store.opening import open_save
    from cutcard.terminal.drilling import choose_drill, run_drill
    from cutcard.training.drills import Drill, needs_analyzer, parse_drill

    name, rng = name and parse_drill(name), Random(parse_seed(seed))
    chosen = None if rules is None else Rules.parse(rules)
    system = None if count is None else parse_system(count)
    with open_save(save_path(), exclusive=False) as save:
        print_notices(save.notices)
        chosen = chosen or (save.table.rules if save.table else Rules())
        system = system or parse_system(save.preferences.get(HOST, Preferences()).count_system)
        player = choose_player(player, save.table)
        if name := name or choose_drill(save.scores, player):
            with telling_of_compiling() if needs_analyzer(name) else nullcontext():
                run_drill(Drill(name, save.scores, player, chosen, system, rng), questions, pace)
