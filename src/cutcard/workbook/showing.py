"""What the felt shows: the latest round dealt, with each card sorted into its hand."""

from cutcard.workbook.capacity import Capacity
from cutcard.workbook.grid import Column, GridTable, dollars, first_of, row_number

FACE_DOWN = "?"


def in_shown_round(column: str, row: str | int, rows: int) -> str:
    """The cell at this row of the shown round's block."""
    return f"INDEX([{column}::],([now.round]-1)*{rows}+{row})"


def now_table(size: Capacity) -> GridTable:
    def last_step(name: str) -> Column:
        return Column(name, f"={in_shown_round(f'play.{name}', size.steps, size.steps)}")

    def of_round(name: str) -> Column:
        return Column(name, f"=INDEX([rounds.{name}::],[round])", width=10)

    hole_card = "+IF([over],0,1)" if size.rules.hole_card.is_dealt else ""
    passed = "IF(INDEX([rounds.ran_dry::],[round]),0,INDEX([rounds.first_place::],[round])-2)"
    unseen = f"{size.shoe}-{passed}-[drawn]{hole_card}"
    return GridTable(
        "now",
        "On the table",
        "The latest round that has been dealt, as its last step left it.",
        [
            Column("round", "=MAX(1,COUNTIF([rounds.dealt::],TRUE))"),
            *map(of_round, ("dealt", "over", "drawn", "insurance", "dealer_blackjack", "net")),
            *map(of_round, ("bankroll", "cut_card_out")),
            *map(last_step, ("hand", "hands", "moves_read", "staked", "needs", "entry", "legal")),
            Column(
                "dealer_total",
                f"={in_shown_round('dealer.total', size.dealer_cards, size.dealer_cards)}",
            ),
            Column("count", "=IF([cut_card_out],0,INDEX([rounds.count::],[round]))"),
            Column("true_count", f"=IF([dealt],INT([count]*52/({unseen})),0)"),
        ],
        rows=1,
    )


def steps_table(size: Capacity) -> GridTable:
    def of_step(name: str) -> Column:
        return Column(name, f"={in_shown_round(f'play.{name}', '[step]+1', size.steps)}")

    return GridTable(
        "steps",
        "Its steps",
        "A split sends the card drawn before it to a new hand, right after the one in play.",
        [
            row_number("step", start=0),
            *map(of_step, ("does", "drawn", "hand")),
            Column("split", '=IF([does]="Split",MAX([split@1]:[^split])+1,0)', 0),
            Column("sends_draw", '=IF([does]="Split",IF([split]=1,3,[^drawn]),0)', 0),
        ],
        rows=size.steps,
    )


def cards_table(size: Capacity) -> GridTable:
    splits = range(1, size.rules.max_hands)
    moved = []
    for split in splits:
        before = f"[after_{split - 1}]" if split > 1 else "[drawn_to]"
        at = f"SUMIF([steps.split::],{split},[steps.hand::])"
        sent = f"SUMIF([steps.split::],{split},[steps.sends_draw::])"
        pushed = f"AND({at}>0,OR([draw]={sent},AND([draw]<{sent},{before}>{at})))"
        moved.append(Column(f"after_{split}", f"={before}+IF({pushed},1,0)"))
    first_free = 5 if size.rules.hole_card.is_dealt else 4
    drawn_to = first_of(
        ("OR(NOT([now.dealt]),[draw]>[now.drawn])", "-1"),
        ("OR([draw]=1,[draw]=3)", "1"),
        (f"OR([draw]<{first_free},[draw]>[steps.drawn@-1])", "0"),
        otherwise="INDEX([steps.hand::],MATCH([draw],[steps.drawn::],0))",
    )
    face = f"INDEX([deck.face::],{in_shown_round('deal.card', '[draw]', size.round_cards)})"
    hidden = "AND([hand]=0,[draw]>2,NOT([now.over]))"
    return GridTable(
        "cards",
        "Its cards",
        "The hand that each card lies in, after each split. Hand 0 is the dealer's, and -1 is "
        "the shoe. A spot of 203 is the third card of hand 2.",
        [
            row_number("draw"),
            Column("drawn_to", f"={drawn_to}"),
            *moved,
            Column("hand", f"=[{moved[-1].name}]" if moved else "=[drawn_to]"),
            Column("spot", "=100*[hand]+COUNTIF([hand@1]:[hand],[hand])"),
            Column("face", f'=IF([hand]<0,"",IF({hidden},"{FACE_DOWN}",{face}))'),
        ],
        rows=size.round_cards,
    )


def captions_table(size: Capacity) -> GridTable:
    def of_hand(name: str) -> Column:
        return Column(name, f"={in_shown_round(f'hands.{name}', '[hand]', size.rules.max_hands)}")

    value = first_of(
        ('[kind]=""', '""'),
        ('[kind]="Blackjack"', '"blackjack"'),
        otherwise='IF([total]>21,"bust ",IF([total]>[low],"soft ",""))&[total]',
    )
    return GridTable(
        "captions",
        "Its hands",
        "Each hand's total in words.",
        [
            row_number("hand"),
            *map(of_hand, ("kind", "low", "total", "bet", "result")),
            Column("value", f"={value}", width=11),
            Column("stake", f"={dollars('[bet]')}"),
        ],
        rows=size.rules.max_hands,
    )
