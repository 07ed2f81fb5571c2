"""The three side bets' exact values for a depleted shoe, against one whole analysis of it."""

from random import Random
from time import process_time

from benchmarks.measure import print_hardware, report, seconds
from cutcard import Rules, analyze
from cutcard.analysis.side_odds import side_prices
from cutcard.engine.cards import DECK
from cutcard.text.side_bets import parse_offers

TURNS = 30


def main() -> None:
    print_hardware()
    offers, gone = parse_offers("all"), Random(1).sample(DECK * 6, 150)

    def price() -> object:
        return [each.ev for each in side_prices(offers, Rules(), gone)]

    def analyse() -> object:
        analysis = analyze("classic", gone)
        return analysis.ev, analysis.basic_ev

    report(
        "The first time, with the lines to list", f"{1000 * seconds(price, process_time):.0f} ms"
    )
    turns = ([seconds(work, process_time) for work in (price, analyse)] for _ in range(TURNS))
    three, whole = map(min, zip(*turns, strict=True))
    figure = f"{1000 * three:.1f} ms, {three / whole:.2f} whole analyses"
    report("All three, with 150 cards gone", figure, "1", three <= whole)


if __name__ == "__main__":
    main()
