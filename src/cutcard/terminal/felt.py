"""The felt: the dealer, the printed rules and the seats, drawn as large as there is room for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rich.text import Text

from cutcard.engine.cards import Card
from cutcard.engine.hands import Hand, Outcome
from cutcard.engine.money import money
from cutcard.engine.settlement import even_money_won, insurance_net, took_even_money
from cutcard.table.players import Kind
from cutcard.table.preferences import CardStyle, Preferences
from cutcard.table.scene import Scene, Spot
from cutcard.terminal.blocks import Block, beside, centred, width, wrapped
from cutcard.terminal.card_art import CardSize, boxed, chips, small
from cutcard.text.hand_words import bonus_won, dealer_total, outcome_word
from cutcard.text.rule_words import felt_lines

GOLD, FADED, ACTIVE = "#f2cf7a", "#9cc9b0", "bold #14251c on #f2cf7a"
WON, LOST = "bold #b8f5a8", "bold #ffb3ab"
ROOMY_WIDTH, ROOMY_HEIGHT = 100, 26
LEAST_HEIGHT, MOST_SMALL_PRINT = 14, 2
FREE = "bold #14251c on #ffd75e"
LARGE = [CardSize(9, 7), CardSize(9, 7, overlapping=True)]
USUAL = [CardSize(7, 5), CardSize(7, 5, overlapping=True), CardSize(5, 5, overlapping=True)]


@dataclass(frozen=True)
class TextFelt:
    scene: Scene
    preferences: Preferences
    betting: int  # the place whose bet the keys change
    columns: int
    rows: int

    def draw(self) -> Text:
        dealer, seats = self._dealer(), self._seats()
        payout, dealer_rule, rest = felt_lines(self.scene.rules)
        large = _flowed(f"{payout} · {dealer_rule}".upper(), "  ·  ", self.columns)
        small_print = _flowed(rest, " · ", self.columns)[:MOST_SMALL_PRINT]
        printed = [*(Text(line, GOLD) for line in large), *(Text(s, FADED) for s in small_print)]
        if len(dealer) + len(seats) > self.rows:
            dealer = self._dealer(in_boxes=False)
        spare = self.rows - len(dealer) - len(seats)
        if spare < 0 and self.rows < LEAST_HEIGHT:
            return Text("Make the window 80×24, or play with --plain.", GOLD, justify="center")
        printed = printed[: max(spare, 0)]
        spare -= len(printed)
        edge = [Text()] * (spare // 5)
        inner = spare - 2 * len(edge)
        above, below = [Text()] * (inner // 2), [Text()] * (inner - inner // 2)
        lines = [*edge, *dealer, *above, *printed, *below, *seats]
        return Text("\n").join(centred(lines[-self.rows :], self.columns))

    @property
    def _sizes(self) -> list[CardSize]:
        if self.preferences.card_style is not CardStyle.BOXES:
            return []
        return LARGE + USUAL if self.rows >= ROOMY_HEIGHT else USUAL

    def _dealer(self, in_boxes: bool = True) -> Block:
        round = self.scene.round
        cards = round.dealer_cards if round else ()
        label = Text("Dealer", FADED)
        if round and round.dealer_value and self.preferences.show_totals:
            label.append(f"  {dealer_total(round)}", "bold #ffffff")
        for size in self._sizes if in_boxes else []:
            block = boxed(cards, size) or [Text()] * size.height
            if width(block) <= self.columns:
                return [label, *block]
        return [label, *(self._small(cards, self.columns) or [Text()])]

    def _seats(self) -> Block:
        """Until all the seats fit, the widest shrinks, and the one in play last of all."""
        spots = self.scene.spots
        share = self.columns // len(spots) - 1
        least_spare = (len(spots) - 1) * (1 if self.columns < ROOMY_WIDTH else 3)
        choices = [
            [
                *(self._seat(spot, size, share) for size in self._sizes),
                self._seat(spot, None, share),
            ]
            for spot in spots
        ]
        while (spare := self.columns - sum(width(left[0]) for left in choices)) < least_spare:
            shrinkable = [
                (spot.active_hand is None, width(left[0]), index)
                for index, (spot, left) in enumerate(zip(spots, choices, strict=True))
                if len(left) > 1
            ]
            if not shrinkable:
                break
            choices[max(shrinkable)[-1]].pop(0)
        gap = min(max(spare // len(spots), 1), 8)
        return beside((left[0] for left in choices), gap)

    def _seat(self, spot: Spot, size: CardSize | None, share: int) -> Block:
        hands = list(enumerate(spot.seat.hands)) if spot.seat else []
        if spot.seat and (won := even_money_won(spot.seat, self.scene.rules)):
            hands = [(0, replace(spot.seat.hands[0], net=won))]
        if size:
            drawn = [self._boxed_hand(hand, i == spot.active_hand, size) for i, hand in hands]
            block = beside(drawn, gap=3) or [Text()] * (size.height + 2)
        else:
            drawn = [self._small_hand(hand, i == spot.active_hand, share) for i, hand in hands]
            block = beside(drawn, gap=3)
            if width(block) > share:
                block = [line for hand in drawn for line in hand]
        room = max(width(block), share)
        labels = self._labels(spot, room)
        return centred([*block, *centred(labels, min(width(labels), room))])

    def _boxed_hand(self, hand: Hand, active: bool, size: CardSize) -> Block:
        cards = boxed(hand.cards, size) or [Text()] * size.height
        stake = _stake(hand, max(width(cards), 9))
        return [*cards, self._total(hand, active), stake]

    def _small_hand(self, hand: Hand, active: bool, columns: int) -> Block:
        captions = [self._total(hand, active, brief=True), _stake(hand, 0)]
        return self._small(hand.cards, columns) + wrapped(captions, columns)

    def _small(self, cards: Sequence[Card | None], columns: int) -> Block:
        return wrapped((small(card, self.preferences.card_style) for card in cards), columns)

    def _total(self, hand: Hand, active: bool, brief: bool = False) -> Text:
        total = str(hand.value) if self.preferences.show_totals and len(hand.cards) > 1 else ""
        if bonus := not brief and bonus_won(hand, (self.scene.round or self.scene).rules):
            return Text(bonus.name, f"bold {GOLD}")
        if active:
            return Text(f"▸{total}" if brief else f" ▸ {total} ", ACTIVE)
        return Text(total, "bold #ffffff")

    def _labels(self, spot: Spot, columns: int) -> Block:
        several = len(self.scene.spots) > 1
        chosen = several and spot.number == self.betting and not self.scene.in_play
        name = Text(f"▸{spot.name}" if chosen else spot.name, ACTIVE if chosen else GOLD)
        labels = wrapped(
            [name, Text(money(spot.bankroll), "bold #ffffff")], 0 if several else columns
        )
        labels += _side_bets(spot, self.scene, columns)
        following = [] if self.scene.in_play else _next_bet(spot, columns)
        if spot.seat and took_even_money(spot.seat, self.scene.rules):
            return [*labels, Text("Even money", FADED), *following]
        if spot.seat and spot.seat.insurance:
            settled = spot.seat.net is not None
            amount = insurance_net(spot.seat) if settled else spot.seat.insurance
            word = "Insurance" if columns > 20 else "Ins"
            return [*labels, Text(f"{word} {money(amount, signed=settled)}", FADED), *following]
        return [*labels, *([Text()] if self.scene.in_play else following)]


def _flowed(printed: str, between: str, columns: int) -> list[str]:
    """Its parts, in as few lines as fit."""
    lines: list[str] = []
    for part in printed.split(" · "):
        if lines and len(longer := between.join([lines[-1], part])) <= columns:
            lines[-1] = longer
        else:
            lines.append(part)
    return lines


def _side_bets(spot: Spot, scene: Scene, columns: int) -> Block:
    """Each by name; or where there is no room for that, in one sum."""
    wagers = spot.seat.side_bets if spot.seat else ()
    if scene.in_play:
        each = {w.terms: _result(w.net) if w.net else Text(money(w.bet)) for w in wagers}
    else:
        each = {
            terms: Text(money(cents))
            if (cents := spot.side_stakes.get(terms))
            else Text("○", FADED)
            for terms in (scene.side_bets if spot.kind is not Kind.BOT else ())
        }
    if not each:
        return [Text()] if scene.side_bets else []
    full = Text("  ").join(Text.assemble((t.game.title, FADED), " ", it) for t, it in each.items())
    if full.cell_len <= columns:
        return [full]
    nets = [wager.net for wager in wagers if wager.net]
    result = _result(sum(nets)) if nets else Text(money(sum(wager.bet for wager in wagers)))
    return [Text.assemble(("Side ", FADED), result) if wagers else Text()]


def _result(net: int) -> Text:
    return Text(money(net, signed=True), WON if net > 0 else LOST)


def _next_bet(spot: Spot, columns: int) -> Block:
    """With its side bets."""
    if spot.sitting_out or not spot.bet:
        return [Text("stands in" if spot.stands_in else "sits out", FADED)]
    sides = [Text(f"+{money(cents)}") for cents in spot.side_stakes.values()]
    full = Text(" ").join(
        [Text.assemble(("Next bet ", FADED), chips(spot.bet), f" {money(spot.bet)}"), *sides]
    )
    if full.cell_len <= columns:
        return [full]
    return wrapped([Text.assemble(("Bet ", FADED), money(spot.bet)), *sides], columns)


def _stake(hand: Hand, columns: int) -> Text:
    """The bet, or once settled its result: in full if `columns` leaves room."""
    if hand.outcome is None or hand.net is None:
        brief = Text(money(hand.bet))
        full = Text.assemble(chips(hand.bet), " ", brief)
        if hand.free_bet:
            own = f"{money(hand.bet)}+" if hand.bet else ""
            brief = Text.assemble(own, ("FREE", FREE))
            full = Text.assemble(own, (f"FREE {money(hand.free_bet)}", FREE))
    else:
        style = WON if hand.net > 0 else LOST if hand.net < 0 else "bold"
        brief = Text(money(hand.net, signed=True) if hand.net else hand.outcome, style)
        word = Outcome.WIN if hand.net > 0 else outcome_word(hand)
        full = Text(f"{word} {brief}", style) if hand.net else brief
    return full if full.cell_len <= columns else brief
