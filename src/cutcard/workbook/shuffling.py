"""From the shuffle number to each round's cards."""

from collections.abc import Iterator

from cutcard.engine.cards import DECK
from cutcard.engine.count import HI_LO
from cutcard.workbook.capacity import Capacity
from cutcard.workbook.grid import Column, GridTable, round_number, row_number

LAST_SHUFFLE = 999_999
# Both keep every quotient under 2^27, above which Excel 2007's MOD fails.
_SCRAMBLE_MODULUS = 16777213
_NEXT_KEY = "MOD({}*48271,2147483647)"


def deck_table() -> GridTable:
    return GridTable(
        "deck",
        "The deck",
        "Every card has a number. An ace has 1 point here; a hand adds 10 more when that fits.",
        [
            row_number("card"),
            Column("face", lambda _, n: DECK[n - 1].rank + DECK[n - 1].suit.symbol),
            Column("points", lambda _, n: DECK[n - 1].points),
            Column("hi_lo", lambda _, n: HI_LO.tag(DECK[n - 1])),
        ],
        rows=len(DECK),
    )


def seed_table() -> GridTable:
    stir = f"MOD({{0}}*{{0}}+[start.shuffle],{_SCRAMBLE_MODULUS})"
    return GridTable(
        "seed",
        "Scrambling the shuffle number",
        "People type 1, 2, 3. Squaring it three times makes such neighbours deal unrelated shoes.",
        [
            Column("spread", f"=MOD([start.shuffle]*48271+12345,{_SCRAMBLE_MODULUS})", width=11),
            Column("once", "=" + stir.format("[spread]"), width=11),
            Column("twice", "=" + stir.format("[once]"), width=11),
            Column("thrice", "=" + stir.format("[twice]"), width=11),
            Column("seed", "=[start.shuffle]+1000000*MOD([thrice],2147)", width=12),
        ],
        rows=1,
    )


def shuffle_table(size: Capacity) -> GridTable:
    note = "Each place in a shoe gets a random key, made from the key before it."
    if size.can_run_dry:
        note += " Tray keys shuffle the discards, should a shoe run dry."
    return GridTable("keys", "Random keys", note, [row_number("place"), *_keys(size)], size.shoe)


def shoe_table(size: Capacity) -> GridTable:
    def cards(shoe: int) -> Column:
        rank = f"RANK(INDEX([keys.key_{shoe}::],[place]),[keys.key_{shoe}::])"
        return Column(f"shoe_{shoe}", f"=MOD({rank}-1,{len(DECK)})+1")

    return GridTable(
        "shoes",
        "The shuffle",
        "The rank of a place's key says which card lies there. Place 1 is burned.",
        [row_number("place"), *map(cards, range(1, size.shoes + 1))],
        rows=min(size.shoe, size.before_cut + size.round_cards + 1),
    )


def deal_table(size: Capacity) -> GridTable:
    place = "[rounds.first_place]+[draw]-1"
    if size.can_run_dry:
        # Past the end of the shoe come the places dealt before this round, by their tray keys.
        tray = "OFFSET([keys.tray_1@1],0,[rounds.shoe]-1,[rounds.first_place]-1,1)"
        reshuffled = f"MATCH(SMALL({tray},{place}-{size.shoe}),{tray},0)"
        place = f"IF({place}<={size.shoe},{place},{reshuffled})"
    shoes = f"[shoes.shoe_1@1]:[shoes.shoe_{size.shoes}@-1]"
    return GridTable(
        "deal",
        "The deal",
        "Each round's cards in the order they would come: yours, the dealer's, yours, and on.",
        [
            round_number(),
            row_number("draw"),
            Column("place", f"={place}"),
            Column("card", f"=INDEX({shoes},[place],[rounds.shoe])"),
            Column("points", "=INDEX([deck.points::],[card])"),
            Column("hi_lo", "=INDEX([deck.hi_lo::],[card])"),
        ],
        rows=size.round_cards,
        blocks=size.rounds,
    )


def _keys(size: Capacity) -> Iterator[Column]:
    before = "[seed.seed]"
    for kind in ("key", "tray") if size.can_run_dry else ("key",):
        for shoe in range(1, size.shoes + 1):
            name = f"{kind}_{shoe}"
            first, later = (f"={_NEXT_KEY.format(key)}" for key in (before, f"[^{name}]"))
            yield Column(name, later, first, width=12)
            before = f"[{name}@-1]"
