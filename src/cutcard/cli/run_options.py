"""Options that the commands which simulate share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option


def text_option(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=help)


PrecisionOption = Annotated[
    str | None, text_option("SHARE", "Stop sooner, once the win is known this closely: 1%.")
]
SeatsOption = Annotated[str, text_option("N", "Players at the table. You act last.")]
TrueCountOption = Annotated[str, text_option("HOW", "floor, truncate or round.")]
DeckEstimateOption = Annotated[str, text_option("HOW", "exact, half or whole decks.")]
BankrollOption = Annotated[str, text_option("DOLLARS", "For the risk of ruin.")]
RiskOption = Annotated[str, text_option("CHANCE", "Of ruin, to size bets for: 5% or 0.05.")]
KellyOption = Annotated[str | None, text_option("FRACTION", "In place of --risk, such as 0.5.")]
LimitsOption = Annotated[str | None, text_option("MIN-MAX", "The table's, such as 15-1000.")]
EnterAtOption = Annotated[str | None, text_option("COUNT", "Watch each shoe until this count.")]
LeaveAtOption = Annotated[str | None, text_option("COUNT", "Go to a fresh shoe at this count.")]
WalkOption = Annotated[str, text_option("N", "Rounds lost in going there.")]
SeedOption = Annotated[str | None, text_option("N", "To repeat a run.")]
ThreadsOption = Annotated[str | None, text_option("N", "By default, every core.")]
ClusterOption = Annotated[str | None, text_option("ADDRESS", "Of a Dask scheduler.")]
PlotOption = Annotated[Path | None, text_option("FILE", ".png, .svg or .pdf")]
