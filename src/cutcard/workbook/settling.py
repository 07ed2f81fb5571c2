"""The dealer's hand, each hand's result, and the bankroll. It follows engine/settlement.py."""

from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules
from cutcard.workbook.capacity import Capacity
from cutcard.workbook.grid import (
    Column,
    GridTable,
    all_of,
    any_of,
    first_of,
    round_number,
    row_number,
)
from cutcard.workbook.playing import BEST_TOTAL

_DEALER_BLACKJACK, _DEALER_TOTAL = "[rounds.dealer_blackjack]", "[dealer.total@-1]"


def dealer_table(size: Capacity) -> GridTable:
    rules, next_draw = size.rules, "MAX([^draw],[play.drawn@-1])+1"
    must_draw = any_of("[^total]<17", all_of(rules.hits_soft_17, "[^total]=17", "[^low]=7"))
    total_matters = any_of(rules.play_out, 'COUNTIF([hands.kind:],"Standing")>0')
    second_matters = any_of(
        rules.hole_card is not HoleCard.NONE or rules.play_out,
        "[rounds.insurance]>0",
        'COUNTIF([hands.kind:],"Bust")<[play.hands@-1]',
    )

    def takes(_: int, card: int) -> str:
        if card == 2:
            return f"={all_of('[rounds.over]', second_matters)}"
        return f"={all_of('[^takes]', must_draw, None if rules.play_out else total_matters)}"

    def draw(_: int, card: int) -> str | int:
        return 4 if card == 2 and rules.hole_card.is_dealt else f"=IF([takes],{next_draw},[^draw])"

    return GridTable(
        "dealer",
        "The dealer's hand",
        "The dealer draws to 17, as long as one of your hands is left to beat.",
        [
            round_number(),
            row_number("card"),
            Column("takes", takes, "=[rounds.dealt]"),
            Column("draw", draw, 2),
            Column("points", "=IF([takes],INDEX([deal.points:],[draw]),0)"),
            Column("low", "=[^low]+[points]", "=[points]"),
            Column("ace", "=OR([^ace],[points]=1)", "=[points]=1"),
            Column("total", f"={BEST_TOTAL}"),
        ],
        rows=size.dealer_cards,
        blocks=size.rounds,
    )


def hands_table(size: Capacity) -> GridTable:
    rules = size.rules
    kind = first_of(
        ("OR(NOT([rounds.dealt]),[hand]>[play.hand@-1])", '""'),
        ('COUNTIF([play.does:],"Surrender")>0', '"Surrendered"'),
        ("[total]>21", '"Bust"'),
        ("AND([total]=21,[cards]=2,[play.hands@-1]=1)", '"Blackjack"'),
        (all_of(rules.twenty_one_wins, "[total]=21"), '"Twenty-one"'),
        (all_of(bool(rules.charlie), f"[cards]={rules.charlie}"), '"Charlie"'),
        otherwise='"Standing"',
    )
    won, staked = rules.blackjack_pays.split(":")
    net = first_of(
        ('[result]="Blackjack"', f"INT([bet]*{won}/{staked})"),
        ('[result]="Win"', "[bet]"),
        ('[result]="Surrender"', "INT([bet]/2)-[bet]"),
        ('[result]="Lose"', "-[bet]"),
        otherwise="0",
    )
    return GridTable(
        "hands",
        "Your hands and their results",
        "Each hand as its last step left it, against the dealer's. Money is in whole cents.",
        [
            round_number(),
            row_number("hand"),
            Column("last_row", '=COUNTIF([play.hand:],"<="&[hand])'),
            *(
                Column(name, f"=INDEX([play.{name}:],[last_row])")
                for name in ("cards", "low", "total", "bet")
            ),
            Column("kind", f"={kind}", width=12),
            Column("result", f"={_result(rules)}", width=11),
            Column("net", f"={net}"),
        ],
        rows=rules.max_hands,
        blocks=size.rounds,
    )


def _result(rules: Rules) -> str:
    tie = '"Lose"' if rules.ties_lose else '"Push"'
    too_late = all_of(not rules.surrender.is_early, _DEALER_BLACKJACK)
    blackjack_tied = all_of(not rules.twenty_one_wins, _DEALER_BLACKJACK)
    return first_of(
        ('OR(NOT([rounds.over]),[kind]="")', '""'),
        ('[kind]="Surrendered"', first_of((too_late, '"Lose"'), otherwise='"Surrender"')),
        ('[kind]="Blackjack"', first_of((blackjack_tied, tie), otherwise='"Blackjack"')),
        (all_of(rules.twenty_one_wins, '[kind]="Twenty-one"'), '"Win"'),
        (f'OR([kind]="Bust",{_DEALER_BLACKJACK})', '"Lose"'),
        (f'OR([kind]="Charlie",{_DEALER_TOTAL}>21,[total]>{_DEALER_TOTAL})', '"Win"'),
        (f"[total]={_DEALER_TOTAL}", tie),
        otherwise='"Lose"',
    )


def rounds_table(size: Capacity) -> GridTable:
    rules = size.rules
    protected = all_of(rules.hole_card is HoleCard.ORIGINAL_BETS_ONLY, "[dealer_blackjack]")
    refund = first_of((protected, 'MAX(0,-SUMIF([hands.net:],"<0")-[bet])'), otherwise="0")
    side_bet = "IF([dealer_blackjack],2,-1)*[insurance]"
    # Until the round is over, the hole card is drawn but not seen.
    hole_card = "-IF([over],0,[deal.hi_lo@4])" if rules.hole_card.is_dealt else ""
    seen_tags = f'SUMIF([deal.draw:],"<="&[drawn],[deal.hi_lo:]){hole_card}'
    return GridTable(
        "rounds",
        "Round by round",
        "A round is dealt once the one before is over and it has a good bet. Once the cut card is "
        "out, the next round takes the next shoe. Money is in cents.",
        [
            row_number("round"),
            Column(
                "ready",
                f"=AND([^over],[^shoe]+IF([^cut_card_out],1,0)<={size.shoes})",
                '=[start.problem]=""',
            ),
            Column("shoe", "=[^shoe]+IF(AND([ready],[^cut_card_out]),1,0)", 1),
            Column("first_place", "=IF(AND([ready],[shoe]=[^shoe]),[^first_place]+[^drawn],2)", 2),
            Column("bankroll_before", "=[^bankroll]", "=[start.bankroll]", width=11),
            Column("bet", '=IF([bets.problem]="",[bets.cents],0)'),
            Column("dealt", "=AND([ready],[bet]>0)"),
            Column("over", '=[play.needs@-1]="Dealer"'),
            Column("insurance", '=IF([play.does@2]="Insure",INT([bet]/2),0)', width=10),
            Column("dealer_blackjack", "=[dealer.total@2]=21", width=10),
            Column("net", f"=IF([over],SUM([hands.net:])+{refund}+{side_bet},0)"),
            Column("bankroll", "=[bankroll_before]+[net]", width=11),
            Column("drawn", "=IF([dealt],MAX([play.drawn@-1],[dealer.draw@-1]),0)"),
            Column("ran_dry", f"=[first_place]+[drawn]-1>{size.shoe}"),
            Column("cut_card_out", f"=AND([over],[first_place]+[drawn]-1>={size.before_cut})"),
            Column("count_before", "=IF(OR([shoe]>[^shoe],[ran_dry]),0,[^count])", 0),
            Column("count", f"=[count_before]+IF([dealt],{seen_tags},0)"),
        ],
        rows=size.rounds,
    )
