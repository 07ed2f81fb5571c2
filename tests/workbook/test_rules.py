"""The formulas against the rules engine, on the same cards."""

from random import Random

import pytest

from cutcard import Rules, legal_actions, view
from cutcard.engine.count import count
from cutcard.engine.errors import CutcardError
from cutcard.workbook.book import main_workbook
from cutcard.workbook.main_game import (
    BANKROLL,
    BANKROLL_CELL,
    COUNT,
    HEADING_ROW,
    RESULT,
    ROUNDS,
    SHUFFLE_CELL,
    MainGame,
)
from tests.support import with_long
from tests.workbook import twin
from tests.workbook.programs import IronCalc

RULES = [
    "1D H17 PEN95 RSA HSA ES 6:5",
    "classic",
    "simple",
    "five-card",
    "european LS",
    "2D OBO 21WINS D10 NDAS SP3 ES10 7:5 PEN25",
    "8D NOPEEK LS 5CC TIESLOSE RSA 2:1 PLAYOUT",
    "4D ES10 MAX5 H17 NINS PEN50",
    "1D OBO 6CC LS",
]


@pytest.mark.parametrize("text", with_long(RULES[:1], *RULES[1:]))
def test_every_round_equals_the_engines_to_the_cent(text, soak):
    game, rng = MainGame(Rules.parse(text)), Random(text)
    program, played = IronCalc(main_workbook(game.rules)), 0
    while played * len(RULES) < soak(1, 2000):
        shuffle, bankroll = rng.randint(1, 999_999), rng.choice([200_000, 10_001])
        rounds = list(twin.rounds(game.size, shuffle, bankroll, rng))
        program.type(*SHUFFLE_CELL, str(shuffle))
        program.type(*BANKROLL_CELL, str(bankroll / 100))
        for number in range(ROUNDS):
            bet, moves, _ = rounds[number] if number < len(rounds) else (0, [], [])
            twin.enter(program, number + 1, bet / 100, moves)
        program.f9()
        for number, (_, _, states) in enumerate(rounds):
            [seat], row = states[-1].seats, HEADING_ROW + 1 + number
            bankroll += seat.net
            shown = [program.get(0, row, column) for column in (RESULT, BANKROLL, COUNT)]
            running = count(view(states[-1]).shoe.seen, game.rules).running
            assert shown == [seat.net / 100, bankroll / 100, running]
            results = filter(None, program.column(game.grid, "hands.result", number))
            assert [result.lower() for result in results] == [h.outcome for h in seat.hands]
            assert offered(program, game, number) == [set(legal_actions(s)) for s in states[:-1]]
        twin.assert_felt_shows(program, rounds[-1][2][-1])
        played += len(rounds)


def offered(program, game, number):
    does, legal = (program.column(game.grid, f"play.{c}", number) for c in ("does", "legal"))
    steps = zip(does, legal, strict=True)
    return [set(words.lower().replace(",", "").split()) for did, words in steps if did and words]


def test_a_rule_that_the_formulas_lack_is_refused_while_it_is_in_force():
    with pytest.raises(CutcardError, match="does not support PUSH22 or FREE"):
        main_workbook(Rules.parse("free-bet"))
