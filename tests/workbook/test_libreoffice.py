"""Both workbooks, played cell by cell in the real program."""

import time
from random import Random

from cutcard import Rules, Stage, replay
from cutcard.workbook.book import f9_workbook, main_workbook
from cutcard.workbook.f9_game import DRAW_CELL, RESTART_CELL, RULES, SHUFFLE_UNIT, F9Game
from cutcard.workbook.felt import DEALER_ROW, MIDDLE_ROW, PLAYER_ROW
from cutcard.workbook.main_game import BET, HEADING_ROW, PROMPT_ROW, RESULT, SHUFFLE_CELL, MainGame
from tests.workbook import twin
from tests.workbook.programs import libreoffice


def test_the_main_workbook_move_by_move(tmp_path, soak):
    game, rng, splits = MainGame(Rules.parse("1D PEN95 LS RSA")), Random(1), 0
    with libreoffice(main_workbook(game.rules), tmp_path) as office:
        rounds_typed = []
        for shuffle in soak([1], [1, 2]):
            for number, (_, moves, _) in reversed(rounds_typed):
                twin.enter(office, number, "", [], len(moves))
            office.type(*SHUFFLE_CELL, str(shuffle))
            rounds = list(twin.rounds(game.size, shuffle, 200_000, rng))
            for number, (bet, moves, states) in enumerate(rounds, start=1):
                for offset, typed in enumerate([bet / 100, *moves]):
                    office.type(HEADING_ROW + number, BET + offset, str(typed))
                    if number <= soak(4, len(rounds)):
                        twin.assert_felt_shows(office, states[offset])
                assert office.get(0, HEADING_ROW + number, RESULT) == states[-1].seats[0].net / 100
                splits += moves.count("split")
            assert "That was the last round. To go on" in office.get(0, PROMPT_ROW, 1)
            rounds_typed = list(enumerate(rounds, start=1))
    assert splits


def test_hand_after_hand_with_f9(tmp_path, soak):
    grid, rng, shuffles, pressed = F9Game().grid, Random(1), set(), 0

    def wait_since(moment):
        time.sleep(max(moment + 0.31 - time.time(), 0))

    def table_shows(view):
        wanted = {DEALER_ROW: view.dealer.cards, PLAYER_ROW: view.seats[0].hands[0].cards}
        for row in rng.sample(list(wanted), 2):  # reading a cell must not change the game
            assert office.row_of_text(row, range(1, 6)) == twin.faces(wanted[row])

    with libreoffice(f9_workbook(), tmp_path) as office:
        table_shows(replay(RULES, twin.order_of(twin.keys(1), 52)[1:]))
        assert office.get(0, DEALER_ROW, 5) == ""
        for _ in range(hands := soak(5, 100)):
            office.type(*RESTART_CELL, "TRUE")
            wait_since(pressed)
            office.f9()
            pressed = time.time()
            shuffle = int(office.column(grid, "memory.memory")[0] // SHUFFLE_UNIT)
            shuffles.add(shuffle)
            cards, moves = twin.order_of(twin.keys(shuffle), 52)[1:], []
            office.type(*RESTART_CELL, "FALSE")
            while (view := replay(RULES, cards, moves)).stage is not Stage.DONE:
                table_shows(view)
                moves.append("hit" if view.hand.value.total < 15 else "stand")
                office.type(*DRAW_CELL, rng.choice([str.upper, str.lower])(moves[-1]))
                if moves[-1] == "hit":
                    wait_since(pressed)
                office.f9()
                pressed = time.time() if moves[-1] == "hit" else pressed
            table_shows(view)
            assert ("win" in office.get(0, MIDDLE_ROW + 1, 1)) == (view.seats[0].net > 0)
    assert len(shuffles) > 0.95 * hands
