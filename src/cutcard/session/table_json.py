"""Scenes as the page gets them. Money is in cents, and every wording of a rule is made here."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.count import SYSTEMS
from cutcard.engine.hands import Hand
from cutcard.engine.round import Seat
from cutcard.engine.rules import Rules, choices_of
from cutcard.engine.settlement import even_money_won, insurance_net, took_even_money
from cutcard.engine.side_bets.offers import SIDE_GAMES, SideBet
from cutcard.session.events import Json
from cutcard.strategy.true_count import Counting
from cutcard.table.frames import Frame
from cutcard.table.guide import ROUNDING_WORDS, variant_guide
from cutcard.table.players import Kind
from cutcard.table.scene import Scene, Spot
from cutcard.text.hand_words import bonus_won, dealer_total, outcome_word
from cutcard.text.rule_names import game_preset, preset_name
from cutcard.text.rule_words import describe, felt_lines


def common_update(frames: Sequence[Frame], scene: Scene, counting: Counting) -> Json:
    """The frames to animate, and then the table at rest with what can be done there."""
    return {
        "frames": [
            frame._asdict() | {"beats": frame.beats, "scene": _scene(frame.scene, counting)}
            for frame in frames
        ],
        "scene": _scene(scene, counting),
        "version": scene.version,
        "chips": scene.chips,
        "side_bets": [*map(offer_json, scene.side_bets)],
        "buy_in": scene.buy_in,
        "moves": {
            action: {"label": scene.label(action), "refusal": scene.refusals.get(action)}
            for action in Action
        },
        "rules": _rules(scene.rules),
        "next_rules": _rules(scene.next_rules) if scene.next_rules else None,
    }


def offer_json(terms: SideBet) -> Json:
    game = terms.game
    lines = [[line.capitalize(), f"{pays:,} to 1"] for line, pays in terms.paytable.items()]
    return {"name": game.name, "title": game.title, "about": game.about} | {
        "paytable": terms.pays_text,
        "lines": lines,
    }


def cards_json(cards: Iterable[Card | None]) -> list[str | None]:
    return [card and str(card) for card in cards]


def hand_json(hand: Hand, rules: Rules) -> Json:
    bonus = bonus_won(hand, rules)
    return {
        "cards": [*map(str, hand.cards)],
        "value": str(hand.value) if len(hand.cards) > 1 else "",
        "bet": hand.bet,
        "free_bet": hand.free_bet,
        "bonus": bonus and bonus.name,
        "outcome": outcome_word(hand),
        "net": hand.net,
    }


def _scene(scene: Scene, counting: Counting) -> Json:
    round, shoe = scene.round, scene.shoe
    running, _, unseen = scene.count(system := counting.system)
    return {
        "round": scene.round_number,
        "stage": round and round.stage,
        "printed": _rules(scene.rules)["printed"],
        "limits": scene.limits,
        "dealer": {
            "cards": cards_json(round.dealer_cards) if round else [],
            "value": dealer_total(round) if round else "",
        },
        "spots": [_spot(spot, scene) for spot in scene.spots],
        "shoe": {
            "size": scene.rules.shoe_size,
            "left": shoe.cards_left,
            "behind_cut": shoe.behind_cut if scene.rules.penetration else None,
            "discarded": shoe.discarded,
        },
        "count": {
            "system": system.name if system in SYSTEMS else "Your",
            "running": running,
            "true": None if system.imbalance else counting.true_count(running, unseen, scene.rules),
            "decks": counting.decks_words(running, unseen, scene.rules),
            "rounding": ROUNDING_WORDS[counting.rounding],
        },
    }


def _spot(spot: Spot, scene: Scene) -> Json:
    seat = spot.seat
    return {
        "place": spot.id,
        "name": spot.name,
        "kind": spot.kind,
        "bankroll": spot.bankroll,
        "bet": spot.bet,
        "sitting_out": spot.sitting_out,
        "leaving": spot.leaving,
        "can_buy_in": spot.can_buy_in,
        "active_hand": spot.active_hand,
        **_wagers(seat, (scene.round or scene).rules),
        "side_bets": _side_bets(spot, scene.side_bets),
    }


def _side_bets(spot: Spot, offers: Sequence[SideBet]) -> list[Json]:
    """The side bets on offer or in this round, each with its next stake and any wager."""
    placed = spot.seat.side_bets if spot.seat else ()
    wagers = {each.name: {"bet": each.bet, "hit": each.hit, "net": each.net} for each in placed}
    stakes = {terms.name: spot.side_stakes.get(terms, 0) for terms in offers}
    return [
        {"name": name, "title": game.title, "stake": stakes.get(name), "wager": wagers.get(name)}
        for name, game in SIDE_GAMES.items()
        if name in wagers or (name in stakes and spot.kind is not Kind.BOT)
    ]


def _wagers(seat: Seat | None, rules: Rules) -> Json:
    """Even money is shown as the one result that it is, and not as insurance."""
    hands = [hand_json(hand, rules) for hand in seat.hands] if seat else []
    if seat and seat.insurance and not took_even_money(seat, rules):
        net = None if seat.net is None else insurance_net(seat)
        return {"hands": hands, "insurance": seat.insurance, "insurance_net": net}
    if seat and (won := even_money_won(seat, rules)):
        hands[0] |= {"outcome": "even money", "net": won}
    return {"hands": hands, "insurance": 0, "insurance_net": None}


@lru_cache(maxsize=16)
def _rules(rules: Rules) -> Json:
    return {
        "text": str(rules),
        "preset": preset_name(rules),
        "game": game_preset(rules),
        "guide": variant_guide(rules),
        "tokens": [choice.token for choice in choices_of(rules).values()],
        "words": list(describe(rules).values()),
        "printed": felt_lines(rules),
    }
