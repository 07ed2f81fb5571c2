"""The game in sentences, for line-by-line play and screen readers."""

from collections import Counter
from collections.abc import Collection, Mapping

from cutcard.engine.actions import Action, move_name
from cutcard.engine.cards import Card
from cutcard.engine.errors import listed
from cutcard.engine.hands import Hand, Outcome
from cutcard.engine.legality import dealer_peeks
from cutcard.engine.money import money
from cutcard.engine.round import Seat, Turn
from cutcard.engine.second_bets import is_free
from cutcard.engine.settlement import (
    even_money_won,
    insurance_net,
    is_even_money,
    pushes_every_hand,
)
from cutcard.engine.steps import Event, EventKind
from cutcard.engine.view import View
from cutcard.engine.wagers import Wager
from cutcard.strategy.true_count import Counting
from cutcard.table.players import Kind
from cutcard.table.scene import Scene, Spot
from cutcard.text.hand_words import bonus_won, stake_words
from cutcard.text.numbers import signed
from cutcard.text.rule_names import short_name

SHUFFLE_WORDS = "The dealer shuffles."
SHUFFLE_NEXT_WORDS = "The next round starts from a fresh shuffle."
PLACE_YOUR_BET = "Place your bet."
MOST_RESULTS_TOLD = 3


def tell(event: Event, scene: Scene) -> str:
    """What just happened."""
    card = event.card and a_card(event.card)

    def ending(total: str) -> str:
        return "." if scene.hides_totals else total

    match event.kind:
        case EventKind.CARD if event.at:
            hand = event.view.seats[event.at.seat].hands[event.at.hand]
            return f"{whose(scene, event.at)} gets {card}" + ending(_with_total(hand))
        case EventKind.CARD:
            verb = "draws" if len(event.view.dealer.cards) > 1 else "shows"
            return f"Dealer {verb} {card}" + ending(_with_dealers_total(event.view))
        case EventKind.REVEAL:
            return f"Dealer turns over {card}" + ending(_with_total(event.view.dealer))
        case EventKind.MOVE if event.at and event.action is Action.SPLIT:
            spot = next(spot for spot in scene.spots if spot.seat_index == event.at.seat)
            other = event.view.seats[event.at.seat].hands[event.at.hand + 1]
            return f"{spot_name(scene, spot)} splits{' free' * other.is_free}."
        case EventKind.MOVE if event.at and event.action is Action.INSURE:
            is_even = is_even_money(event.view.seats[event.at.seat], event.view.rules)
            return f"{whose(scene, event.at)} takes {'even money' if is_even else 'insurance'}."
        case EventKind.MOVE if event.at and event.action:
            hand = event.view.seats[event.at.seat].hands[event.at.hand]
            free = " free" * is_free(event.action, hand, event.view.rules)
            return f"{whose(scene, event.at)} {move_name(event.action, hand.doubled)}s{free}."
        case EventKind.SIDE_BETS:
            lines = [side_bet_words(scene, spot, w) for spot, w in _side_bets(scene) if w.hit]
            lost = sum(wager.bet for _, wager in _side_bets(scene) if not wager.hit)
            return " ".join(lines) or f"No side bet wins: {money(lost)} is lost."
        case EventKind.PEEK:
            return "Dealer checks, and has no blackjack."
        case EventKind.REFILL:
            return "The shoe is empty, so the discards are shuffled."
        case EventKind.SETTLE:
            return " ".join(results(scene))
        case _:
            return ""


def question(scene: Scene, names_hits: bool = True) -> str:
    """What the hand whose turn it is has to decide, at first with any side bet that it won."""
    round, spot = scene.round, scene.spot_to_act
    if not (round and round.turn and round.hand and spot and spot.seat):
        return ""
    held = matchup(round, by_its_cards=scene.hides_totals)
    situation = f"{whose(scene, round.turn)} has {held}{', on a free bet' * round.hand.is_free}."
    if round.hand.doubled:
        return f"{situation} Stand, or rescue the double and give up {money(round.hand.bet // 2)}?"
    is_first_move = [len(hand.cards) for hand in spot.seat.hands] == [2]
    if is_first_move and names_hits:
        situation = " ".join([*(f"{_win(w)}." for w in spot.seat.side_bets if w.hit), situation])
    if Action.DECLINE not in round.legal:
        has_peeked = dealer_peeks(round.dealer.cards[0], round.rules)
        insurance_lost = spot.seat.insurance and has_peeked and is_first_move
        return (
            f"No blackjack, so the insurance is lost. {situation}" if insurance_lost else situation
        )
    offers = []
    if Action.INSURE in round.legal:
        insure = f"insure for {money(spot.seat.insurance_price)} against a dealer blackjack"
        even_money = f"take even money, a sure {money(spot.seat.bet.cents)}"
        offers.append(even_money if is_even_money(spot.seat, round.rules) else insure)
    if Action.SURRENDER in round.legal:
        offers.append("surrender early")
    return f"{situation} {', or '.join(offers).capitalize()}?"


def matchup(view: View, by_its_cards: bool = False) -> str:
    """The hand and the upcard in words, such as "soft 18 against an ace"."""
    assert view.hand, "a hand is waiting for a move"
    held = listed(map(_a_rank, view.hand.cards), "and") if by_its_cards else view.hand.value
    return f"{held} against {_a_rank(view.dealer.cards[0])}"


def table_words(scene: Scene) -> str:
    """Every card on the table, for someone who has just come back to it."""
    hands = [
        f"{whose(scene, Turn(spot.seat_index, index))} holds {_names(hand)}, "
        f"for {stake_words(hand)}."
        for spot in scene.spots
        if spot.seat and spot.seat_index is not None
        for index, hand in enumerate(spot.seat.hands)
    ]
    return " ".join([f"Dealer shows {_names(scene.round.dealer)}.", *hands]) if scene.round else ""


def round_summary(scene: Scene, own: Collection[str] = (), names_hits: bool = False) -> str:
    """Between rounds: how the last one went, at least for one's `own` players, and what is next."""
    nets: Counter[str] = Counter()
    for spot in scene.spots:
        if spot.seat and spot.kind is not Kind.BOT:
            nets[spot.name] += spot.seat.net or 0
    hits = [(spot, w) for spot, w in _side_bets(scene) if w.hit and spot.name in own and names_hits]
    parts = [*_special_results(scene, own)]
    parts += [side_bet_words(scene, *hit) for hit in hits][:MOST_RESULTS_TOLD]
    parts += [*["In all,"] * bool(hits), *_outcome_words(nets, own)]
    broke = dict.fromkeys(spot.name for spot in scene.spots if spot.can_buy_in)
    parts += [f"{name} is broke, and can buy in again." for name in broke]
    if scene.shuffles_next:
        parts.append(SHUFFLE_NEXT_WORDS)
    return " ".join(parts) or PLACE_YOUR_BET


def _special_results(scene: Scene, own: Collection[str]) -> list[str]:
    """Why one's own hands were not paid as in ordinary blackjack."""
    if not (round := scene.round):
        return []
    hands = [h for spot in scene.spots if spot.seat and spot.name in own for h in spot.seat.hands]
    bonuses = dict.fromkeys(filter(None, (bonus_won(hand, round.rules) for hand in hands)))
    words = [f"{bonus.name.capitalize()} pays {bonus.pays}!" for bonus in bonuses][
        :MOST_RESULTS_TOLD
    ]
    was_pushed = any(hand.outcome is Outcome.PUSH for hand in hands)
    return words + ["The dealer's 22 pushes."] * (was_pushed and round.dealer.is_bust)


def _outcome_words(nets: Mapping[str, int], own: Collection[str]) -> list[str]:
    for names in (list(nets), [name for name in nets if name in own]):
        if 0 < len(names) <= MOST_RESULTS_TOLD:
            return [_net_words(name, nets[name]) for name in names]
    winners = [name for name, net in nets.items() if net > 0]
    if len(winners) > MOST_RESULTS_TOLD + 1:
        winners[MOST_RESULTS_TOLD:] = [f"{len(winners) - MOST_RESULTS_TOLD} others"]
    if len(winners) > 1:
        return [f"{listed(winners, 'and')} win."]
    return [_net_words(name, nets[name]) for name in winners] or (["Nobody wins."] if nets else [])


def _net_words(name: str, net: int) -> str:
    if not net:
        return f"{name} breaks even on the round."
    return f"{name} {'wins' if net > 0 else 'loses'} {money(abs(net))}."


def rule_change_words(scene: Scene) -> str:
    if scene.next_rules is None:
        return ""
    return f"After this round, the rules change to {short_name(scene.next_rules)}."


def results(scene: Scene) -> list[str]:
    lines = []
    for spot in scene.spots:
        if (seat := spot.seat) is None or spot.seat_index is None or not scene.round:
            continue
        if won := even_money_won(seat, scene.rules):
            lines.append(f"{spot_name(scene, spot)} wins {money(won)}, at even money.")
        else:
            for index, hand in enumerate(seat.hands):
                result = _result(hand, scene.round)
                lines.append(f"{whose(scene, Turn(spot.seat_index, index))} {result}.")
            lines += [f"{insurance_result(seat)}."] if seat.insurance else []
        if seat.side_bets:
            lines += [side_bet_words(scene, spot, w) for w in seat.side_bets if _ends_late(w)]
            lines.append(f"With side bets, {_net_words(spot_name(scene, spot), seat.net or 0)}")
    return lines


def side_bet_words(scene: Scene, spot: Spot, wager: Wager) -> str:
    """For one that has not lost."""
    title, name = wager.terms.game.title, spot_name(scene, spot)
    if not wager.hit:
        return f"{name} gets the stake on {title} back."
    return f"{name}: {_win(wager)}." if len(scene.spots) > 1 else f"{_win(wager)}."


def _win(wager: Wager) -> str:
    title, hit = wager.terms.game.title, str(wager.hit).capitalize()
    if wager.net is None:
        return f"{hit}! {title} waits for the dealer's hand"
    return f"{f'{hit}! ' * (hit != title)}{title} wins {money(wager.net)}"


def _ends_late(wager: Wager) -> bool:
    waiting, is_returned = wager.terms.game.against_blackjack, wager.net == 0
    return is_returned or wager.hit in (*waiting, *waiting.values())


def _side_bets(scene: Scene) -> list[tuple[Spot, Wager]]:
    return [(spot, wager) for spot in scene.spots if spot.seat for wager in spot.seat.side_bets]


def insurance_result(seat: Seat) -> str:
    net = insurance_net(seat)
    if not net:
        return "Insurance is returned"
    return f"Insurance {'wins' if net > 0 else 'loses'} {money(abs(net))}"


def count_words(scene: Scene, counting: Counting) -> str:
    running, _, unseen = scene.count(system := counting.system)
    true = counting.true_count(running, unseen, scene.rules)
    words = f"Running count {signed(running)}"
    return words if system.imbalance else f"{words}, true count {signed(true)}"


def whose(scene: Scene, at: Turn) -> str:
    spot = next(spot for spot in scene.spots if spot.seat_index == at.seat)
    name = spot_name(scene, spot)
    return f"{name} (hand {at.hand + 1})" if spot.seat and len(spot.seat.hands) > 1 else name


def spot_name(scene: Scene, spot: Spot) -> str:
    """The player's name, with the seat where one person has several."""
    has_others = sum(other.name == spot.name for other in scene.spots) > 1
    return f"{spot.name} at seat {scene.spots.index(spot) + 1}" if has_others else spot.name


def a_card(card: Card) -> str:
    return ("an " if card.name[0] in "a8" else "a ") + card.name


def _a_rank(card: Card) -> str:
    return a_card(card).split(" of ")[0]


def _names(hand: Hand) -> str:
    return listed(map(a_card, hand.cards), "and")


def _with_total(hand: Hand) -> str:
    return f": {hand.value}." if len(hand.cards) > 1 else "."


def _with_dealers_total(view: View) -> str:
    pushes = pushes_every_hand(view.dealer, view.rules)
    return ": 22, which pushes." if pushes else _with_total(view.dealer)


def _result(hand: Hand, round: View) -> str:
    amount = money(abs(hand.net or 0))
    match hand.outcome:
        case Outcome.BLACKJACK:
            return f"wins {amount} with blackjack"
        case Outcome.WIN if bonus := bonus_won(hand, round.rules):
            return f"wins {amount} with a bonus: {bonus.name} pays {bonus.pays}"
        case Outcome.WIN:
            return f"wins {amount}"
        case Outcome.LOSE if hand.is_free:
            return "loses a free bet, which costs nothing"
        case Outcome.LOSE:
            return f"loses {amount}" if hand.net else "loses, but the bet is returned"
        case Outcome.SURRENDER:
            return f"{'rescues the double, and loses' if hand.doubled else 'surrenders'} {amount}"
        case Outcome.PUSH:
            return "pushes on the dealer's 22" if round.dealer.is_bust else "pushes"
        case _:
            return "gets the bet back, as the cards ran out"
