"""`--plan`, which several commands take. Options given beside it win."""

from collections.abc import Mapping
from typing import Annotated, Any

from typer import Context, Option

from cutcard.cli.output import print_notices
from cutcard.engine.rules import Rules
from cutcard.strategy.chart import Chart

PlanFile = Annotated[
    str | None, Option("--plan", metavar="FILE.toml", help="A counter's plan. Other options win.")
]


def given_options(context: Context) -> dict[str, Any]:
    """The options that were typed, without those left at their defaults."""
    sources = {name: context.get_parameter_source(name) for name in context.params}
    typed = (name for name, source in sources.items() if source and source.name != "DEFAULT")
    return {name: context.params[name] for name in typed}


def options_with_plan(
    file: str | None, given: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, str]]:
    """The options together, and the source of each that came from the file."""
    given = {key: value for key, value in given.items() if value is not None}
    if file is None:
        return given, {}
    from cutcard.importing.plan_file import with_plan_file

    options, sources, notes = with_plan_file(file, given)
    print_notices(notes)
    return options, sources


def chart_for(rules: Rules) -> Chart:
    """The analyzer is slow to load, and few plans need it to be read."""
    from cutcard.analysis.analysis import computed_chart

    return computed_chart(rules)
