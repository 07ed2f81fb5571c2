"""Scenes as the page gets them. Money is in cents, and every wording of a rule is made here."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cutcard.analysis.indices import FAB_4, ILLUSTRIOUS_18, index_words
from cutcard.engine.actions import Action
from cutcard.engine.cards import DECK
from cutcard.engine.count import CountSystem
from cutcard.engine.hands import Hand
from cutcard.engine.notation import PRESETS, TOKENS, token_for, write_tokens
from cutcard.engine.round import MOST_SEATS
from cutcard.engine.rule_words import WORDS, describe, felt_lines
from cutcard.engine.rules import Rules, preset_name
from cutcard.engine.settlement import insurance_net
from cutcard.game.game import Frame
from cutcard.game.guide import COUNTING, HOW_TO_PLAY
from cutcard.game.narration import question, round_summary
from cutcard.game.players import BUY_IN, CHIP_BETS
from cutcard.game.preferences import CHOICES
from cutcard.game.scene import Scene, Spot
from cutcard.training.report import PARTS

Json = dict[str, Any]

_RULE_LABELS = {
    "decks": "Decks",
    "hits_soft_17": "Soft 17",
    "blackjack_pays": "Payout",
    "doubling": "Doubling",
    "double_after_split": "After a split",
    "max_hands": "Splitting",
    "resplit_aces": "Resplitting aces",
    "hit_split_aces": "Hitting split aces",
    "surrender": "Surrender",
    "hole_card": "Hole card",
    "insurance": "Insurance",
    "penetration": "Shuffle",
    "charlie": "Charlie",
    "max_cards": "Card limit",
    "twenty_one_wins": "Twenty-one",
    "ties_lose": "Ties",
    "play_out": "Dealer's draw",
}


def catalog() -> Json:
    """What never changes: the choices in Settings, and the words in Help."""
    return {
        "type": "catalog",
        "rules": [
            {
                "label": _RULE_LABELS[field],
                "choices": [
                    [t, WORDS[t]] for t, value in tokens.items() if token_for(field, value) == t
                ],
            }
            for field, tokens in TOKENS.items()
        ],
        "presets": list(PRESETS),
        "choices": {name: list(choices.items()) for name, choices in CHOICES.items()},
        "report_parts": PARTS,
        "most_seats": MOST_SEATS,
        "chips": CHIP_BETS,
        "buy_in": BUY_IN,
        "how_to_play": HOW_TO_PLAY,
        "counting": COUNTING,
        "indices": [*map(index_words, ILLUSTRIOUS_18 + FAB_4)],
    }


def table_update(frames: Sequence[Frame], scene: Scene, system: CountSystem) -> Json:
    """The frames to animate, and then the table at rest with what can be done there."""
    return {
        "type": "table",
        "frames": [
            {"kind": kind, "words": words, "action": action, "scene": _scene(moment, system)}
            for kind, words, moment, action in frames
        ],
        "scene": _scene(scene, system),
        "version": scene.version,
        "prompt": question(scene) if scene.in_play else round_summary(scene),
        "moves": {
            action: {"label": scene.label(action), "refusal": scene.refusals.get(action)}
            for action in Action
        },
        "rules": _rules(scene.rules),
        "next_rules": _rules(scene.next_rules) if scene.next_rules else None,
    }


def hand_json(hand: Hand) -> Json:
    return {
        "cards": [*map(str, hand.cards)],
        "value": str(hand.value) if len(hand.cards) > 1 else "",
        "bet": hand.bet,
        "outcome": hand.outcome,
        "net": hand.net,
    }


def _scene(scene: Scene, system: CountSystem) -> Json:
    round, shoe = scene.round, scene.shoe
    running, true, unseen = scene.count(system)
    return {
        "round": scene.round_number,
        "stage": round and round.stage,
        "printed": _rules(scene.rules)["printed"],
        "dealer": {
            "cards": [*map(str, round.dealer.cards), *[None] * round.has_hole_card]
            if round
            else [],
            "value": str(round.dealer_value or "") if round else "",
        },
        "spots": [_spot(spot) for spot in scene.spots],
        "shoe": {
            "size": scene.rules.decks * len(DECK),
            "left": shoe.cards_left,
            "behind_cut": shoe.behind_cut if scene.rules.penetration else None,
            "discarded": shoe.discarded,
        },
        "count": {
            "system": system.name,
            "running": running,
            "true": None if system.imbalance else true,
            "decks": unseen / len(DECK),
        },
    }


def _spot(spot: Spot) -> Json:
    seat = spot.seat
    return {
        "place": spot.number,
        "name": spot.name,
        "kind": spot.kind,
        "bankroll": spot.bankroll,
        "bet": spot.bet,
        "largest_bet": spot.largest_bet,
        "sitting_out": spot.sitting_out,
        "can_buy_in": spot.can_buy_in,
        "hands": [hand_json(hand) for hand in seat.hands] if seat else [],
        "active_hand": spot.active_hand,
        "insurance": seat.insurance if seat else 0,
        "insurance_net": insurance_net(seat) if seat and seat.net is not None else None,
    }


@lru_cache(maxsize=16)
def _rules(rules: Rules) -> Json:
    return {
        "text": str(rules),
        "preset": preset_name(rules),
        "tokens": list(write_tokens(vars(rules)).values()),
        "words": list(describe(rules).values()),
        "printed": felt_lines(rules),
    }
