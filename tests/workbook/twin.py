"""The workbook's game, played by the rules engine from the workbook's own shuffle."""

from dataclasses import replace

from cutcard import Bet, Shoe, Stage, act, deal, legal_actions
from cutcard.engine.cards import DECK
from cutcard.engine.dealer import with_dealer
from cutcard.engine.shoe import cards_behind_cut
from cutcard.workbook.felt import DEALER_ROW, PLAYER_ROW, SPLIT_ROW
from cutcard.workbook.main_game import BET, HEADING_ROW, MOVES, PLACES


def keys(shuffle):
    """The documented stream of random keys, in exact integers."""
    stirred = (shuffle * 48271 + 12345) % 16777213
    for _ in range(3):
        stirred = (stirred * stirred + shuffle) % 16777213
    key = shuffle + 1_000_000 * (stirred % 2147)
    while True:
        key = key * 48271 % 2147483647
        yield key


def order_of(stream, size):
    drawn = [next(stream) for _ in range(size)]
    ranks = {key: rank for rank, key in enumerate(sorted(drawn, reverse=True))}
    return tuple(DECK[ranks[key] % len(DECK)] for key in drawn)


def rounds(size, shuffle, bankroll, rng):
    """Each round's bet, moves and every state on the way, under random and split-happy play."""
    rules, stream = size.rules, keys(shuffle)
    orders = [order_of(stream, size.shoe) for _ in range(size.shoes)]
    trays = [[next(stream) for _ in range(size.shoe)] for _ in range(size.shoes)]
    number, dealt = 0, 1
    for _ in range(size.rounds):
        if not bankroll:
            return
        order = orders[number]
        discards = [order[place] for place in sorted(range(dealt), key=trays[number].__getitem__)]
        shoe = Shoe(order[dealt:], cards_behind_cut(rules), tuple(discards), order[1:dealt])
        bet = max(min(rng.choice([1, 779, 2500, bankroll // 3]), bankroll), 1)
        states, moves = [with_dealer(deal(rules, shoe, [Bet(bet, "", bankroll)])).round], []
        while legal := legal_actions(states[-1]):
            keen = [move for move in ("split", "hit") if move in legal and rng.random() < 0.6]
            moves.append("stand" if len(moves) >= MOVES else (keen or [rng.choice(legal)])[0])
            states.append(with_dealer(act(states[-1], moves[-1])).round)
        yield bet, moves[:MOVES], states
        bankroll += states[-1].seats[0].net
        dealt += len(states[-1].face_up)
        if states[-1].shoe.cut_card_is_out:
            number, dealt = number + 1, 1


def enter(program, round, bet, moves, cells=MOVES):
    for offset, text in enumerate([bet, *moves, *[""] * cells][: cells + 1]):
        program.type(HEADING_ROW + round, BET + offset, str(text))


def faces(cards):
    return [card.rank + card.suit.symbol for card in cards]


def assert_felt_shows(program, state):
    places, hands = range(1, PLACES + 1), state.seats[0].hands
    in_play = hands[-1] if state.stage is Stage.DONE else state.hand(state.turn)
    hole = ["?"] * (state.hole is not None)
    assert program.row_of_text(DEALER_ROW, places) == faces(state.dealer.cards) + hole
    assert program.row_of_text(PLAYER_ROW, places) == faces(in_play.cards)
    for index, hand in enumerate(hands if len(hands) > 1 else [replace(in_play, cards=())]):
        assert program.row_of_text(SPLIT_ROW + index, places[4:])[:6] == faces(hand.cards)[:6]
