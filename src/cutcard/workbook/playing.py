"""The player's part of a round, one row a step. It follows engine/play.py and legality.py."""

from cutcard.engine.rule_values import Doubling, HoleCard, Surrender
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

BEST_TOTAL = "[low]+IF(AND([ace],[low]<=11),10,0)"
_NEW_HAND = 'OR([does]="Split",[does]="Next")'
_FIRST, _UPCARD = "[deal.points@1]", "[deal.points@2]"
_SPLIT_ACE = f"AND([hands]>1,{_FIRST}=1)"


def play_table(size: Capacity) -> GridTable:
    rules = size.rules
    does = first_of(
        ('[^needs]="Next"', '"Next"'),
        ('ISNUMBER(FIND(" "&[entry]&",",[^legal]))', "[entry]"),
        otherwise='""',
    )
    entry = f'IF([^moves_read]<{size.moves},INDEX([moves.move:],[^moves_read]+1),"Stand")'
    draws = f'OR([does]="Hit",[does]="Double",{_NEW_HAND})'
    second_bet = 'IF(OR([does]="Double",[does]="Split"),[rounds.bet],0)'
    return GridTable(
        "play",
        "Your moves, step by step",
        "A step takes your next move if it is legal, and otherwise changes nothing. "
        "“Next” turns to the next split hand. “Low” counts every ace as 1, and “total” counts "
        "one as 11 while that fits.",
        [
            round_number(),
            row_number("step", start=0),
            Column("entry", f"={entry}", "", width=10),
            Column("does", f"={does}", '=IF([rounds.dealt],"Deal","")', width=10),
            Column("moves_read", '=[^moves_read]+IF(OR([does]="",[does]="Next"),0,1)', 0),
            Column("drawn", f"=[^drawn]+IF({draws},1,0)", 4 if rules.hole_card.is_dealt else 3),
            Column(
                "card", "=IF([drawn]>[^drawn],INDEX([deal.points:],[drawn]),0)", "=[deal.points@3]"
            ),
            Column("hand", '=[^hand]+IF([does]="Next",1,0)', 1),
            Column("hands", '=[^hands]+IF([does]="Split",1,0)', 1),
            Column("cards", f"=IF({_NEW_HAND},2,[^cards]+[drawn]-[^drawn])", 2),
            Column("low", f"=IF({_NEW_HAND},{_FIRST},[^low])+[card]", f"={_FIRST}+[card]"),
            Column(
                "ace",
                f"=OR([card]=1,IF({_NEW_HAND},{_FIRST}=1,[^ace]))",
                f"=OR([card]=1,{_FIRST}=1)",
            ),
            Column("total", f"={BEST_TOTAL}"),
            Column(
                "bet",
                '=IF([does]="Next",[rounds.bet],[^bet]*IF([does]="Double",2,1))',
                "=[rounds.bet]",
            ),
            Column(
                "staked",
                f'=[^staked]+{second_bet}+IF([does]="Insure",INT([rounds.bet]/2),0)',
                "=[rounds.bet]",
            ),
            Column("can_split", f"={_can_split(rules)}"),
            Column(
                "needs",
                f'=IF([does]="",[^needs],{_needs(rules)})',
                f'=IF([does]="","",IF({_offers(rules)}<>"","Offer",{_needs(rules)}))',
            ),
            Column("legal", f"={_legal(rules)}", width=32),
        ],
        rows=size.steps,
        blocks=size.rounds,
    )


def _needs(rules: Rules) -> str:
    """What the round waits for: a Move, the Next hand, or the Dealer."""
    peek_ends_it = all_of(
        rules.hole_card is HoleCard.PEEK,
        f"{_UPCARD}+[deal.points@4]=11",
        f"{_UPCARD}*[deal.points@4]=10",
    )
    finished = any_of(
        '[does]="Stand"',
        '[does]="Double"',
        '[does]="Surrender"',
        "[total]>=21",
        *(f"[cards]={cards}" for cards in (rules.charlie, rules.max_cards) if cards),
        all_of(not rules.hit_split_aces, _SPLIT_ACE, "NOT([can_split])"),
    )
    return first_of(
        (peek_ends_it, '"Dealer"'),
        (finished, 'IF([hand]<[hands],"Next","Dealer")'),
        otherwise='"Move"',
    )


def _legal(rules: Rules) -> str:
    """The moves on offer, as " Hit, Stand,"."""
    moves = _words(
        Hit="TRUE" if rules.hit_split_aces else f"NOT({_SPLIT_ACE})",
        Stand="TRUE",
        Double=_can_double(rules),
        Split="[can_split]",
        Surrender=all_of(_surrender_allowed(rules), "[cards]=2", "[hands]=1"),
    )
    return f'IF([needs]="Move",{moves},IF([needs]="Offer",{_offers(rules)}&" Decline,",""))'


def _offers(rules: Rules) -> str:
    price = "INT([rounds.bet]/2)"
    return _words(
        Insure=all_of(rules.insurance, f"{_UPCARD}=1", f"{price}>0", _affordable(price)),
        Surrender=all_of(
            rules.surrender.is_early and rules.hole_card is HoleCard.PEEK,
            _surrender_allowed(rules),
            f"OR({_UPCARD}=1,{_UPCARD}=10)",
            "[total]<21",
        ),
    )


def _words(**conditions: str) -> str:
    parts = (first_of((when, f'" {word},"'), otherwise='""') for word, when in conditions.items())
    return "&".join(part for part in parts if part != '""') or '""'


def _can_double(rules: Rules) -> str:
    lowest = {Doubling.NINE_TO_ELEVEN: 9, Doubling.TEN_OR_ELEVEN: 10}.get(rules.doubling)
    return all_of(
        rules.doubling is not Doubling.NEVER,
        "[cards]=2",
        f"NOT({_SPLIT_ACE})" if rules.double_after_split else "[hands]=1",
        f"NOT([ace]),[low]>={lowest},[low]<=11" if lowest else None,
        _affordable("[rounds.bet]"),
    )


def _can_split(rules: Rules) -> str:
    return all_of(
        rules.max_hands > 1,
        "[cards]=2",
        f"[low]=2*{_FIRST}",
        f"[hands]<{rules.max_hands}",
        None if rules.resplit_aces else f"NOT({_SPLIT_ACE})",
        _affordable("[rounds.bet]"),
    )


def _surrender_allowed(rules: Rules) -> str | bool:
    if rules.surrender is Surrender.EARLY_EXCEPT_ACE:
        return f"{_UPCARD}<>1"
    return rules.surrender is not Surrender.NONE


def _affordable(cents: str) -> str:
    return f"[staked]+{cents}<=[rounds.bankroll_before]"
