"""The table line by line, for pipes and screen readers."""

import re
import sys
from time import monotonic

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.money import money
from cutcard.engine.side_bets.offers import SIDE_GAMES
from cutcard.learning.coach.coach import SPEAKS_UNASKED, WARMING_UP
from cutcard.session import protocol
from cutcard.session.game import Game
from cutcard.session.practice_updates import count_asked
from cutcard.session.waiting import has_warmed_up
from cutcard.table.frames import Frame
from cutcard.table.guide import HOW_TO_PLAY, variant_guide
from cutcard.table.narration import (
    SHUFFLE_NEXT_WORDS,
    count_words,
    question,
    rule_change_words,
    spot_name,
    table_words,
)
from cutcard.table.players import Kind
from cutcard.table.scene import Scene, Spot
from cutcard.terminal.controls import CHIP_KEYS, KEYS, Controls
from cutcard.terminal.host import TerminalHost
from cutcard.terminal.lines import read_line, say
from cutcard.text.rule_names import short_name
from cutcard.text.rule_words import describe

_KEY_FOR_WORD = {"": "n", "deal": "n", "new": "n", "count": "k", "buy in": "u", "help": "?"}
_KEY_FOR_WORD |= {"quit": "q", "exit": "q", "even money": "i", "insurance": "i", "hint": "c"}
_KEY_FOR_WORD |= {"watch": "w", "sit out": "w", "fresh": "f", "fresh shoe": "f"}
_KEY_FOR_WORD |= {"call": "!", "wrong payout": "!", "end": "e", "pause": "e", "leave": "e"}
_KEY_FOR_WORD |= {"free double": "d", "free split": "p"}
_KEY_FOR_WORD |= {"add": "]", "add a hand": "]", "drop": "[", "drop a hand": "["}
_TYPED_STAKE = re.compile(
    rf"(?:perfect |lucky )?({'|'.join(map(re.escape, SIDE_GAMES))})[\s:]+(.+)"
)
_TYPED_BET = re.compile(r"b(?:et)?\s*(?=[^a-z])(.+)|bet\s+(.+)|([-$.]*\d.*)")


class PlainTable:
    def __init__(self, host: TerminalHost, only_practice: bool = False) -> None:
        self._only_practice = only_practice  # so it ends with that
        self.host, self.controls = host, Controls(host)

    @property
    def game(self) -> Game:
        return self.host.game

    def run(self) -> bool:
        """Says whether a person ended it, as against a pipe running dry."""
        scene = self.game.scene
        limits = f" Limits: {scene.limits}." if scene.limits else ""
        say(f"Cutcard. Rules: {short_name(scene.rules)}.{limits} Type ? for help.")
        if names := [terms.name for terms in scene.side_bets]:
            say(f"Side bets: {listed(names, 'and')}. Type `{names[0]} 5`, or `odds`.")
        if scene.in_play:
            say(f"{table_words(scene)} {rule_change_words(scene)}".strip())
        self.host.notices.pop("", None)  # the save's own, which have been printed
        self._tell_frames()
        self._tell_bankrolls(self.game.scene)
        self._check_count()
        while not self._has_ended() and (line := read_line(self._prompt())) is not None:
            key = self._yes_or_no(line) or _KEY_FOR_WORD.get(line, line)
            if key == "q":
                return True
            try:
                self._handle(key)
            except CutcardError as error:
                say(error)
        return sys.stdin.isatty()

    def _has_ended(self) -> bool:
        if (banner := self.host.practice) and banner["is_over"]:
            say(banner["words"])
            self.host.ask(protocol.StopPractice())
        return self._only_practice and not self.host.practice

    def _yes_or_no(self, line: str) -> str | None:
        """The key that this stands for, when the question on offer has two answers."""
        scene, yes = self.game.scene, line in ("y", "yes")
        if Action.DECLINE in scene.legal and line == "no":
            return Action.DECLINE
        if Action.DECLINE in scene.legal and len(scene.legal) == 2 and yes:
            return scene.legal[0]
        return "u" if yes and any(spot.can_buy_in for spot in scene.spots) else None

    def _handle(self, key: str) -> None:
        if key == "c" or (self.game.preferences().coach in SPEAKS_UNASKED and self.game.table.play):
            self._wait_for_coach()
        if key == "c":
            self._wait_for_indices()
            say(self.host.ask(protocol.AskHint()))
        elif key == "n" and count_asked(self.host.state):
            self._check_count()
        elif key in ("odds", "paytables"):
            say("\n".join(self.controls.paytables()).strip())
        elif staked := _TYPED_STAKE.fullmatch(key):
            self.controls.set_side_bet(staked[1], staked[2])
        elif key == "?":
            self._tell_help()
        elif key in ("b", "bet"):
            self.game.table.check_between_rounds("change the bet")
            if amount := read_line("How much?"):
                self.controls.bet(amount)
        elif key not in CHIP_KEYS and (typed := _TYPED_BET.fullmatch(key)):
            self.controls.bet(typed[1] or typed[2] or typed[3])
        elif not self.controls.press(key):
            say(f"{quoted(key)} is not a move. Type ? for help.")
        else:
            if words := self.host.coach_says:
                say(f"Coach: {words}")
            self.host.coach_says = ""
            frames = self._tell_frames()
            self._check_count()
            if key in ("k", "u", "f") or (frames and not self.game.scene.in_play):
                self._tell_bankrolls(self.game.scene)

    def _wait_for_coach(self) -> None:
        self.host.take_messages()
        if not has_warmed_up(self.host.state):
            say(WARMING_UP)
            self.host.wait_until(lambda: has_warmed_up(self.host.state))

    def _wait_for_indices(self) -> None:
        if self.game.table.play and (key := self.game.coaching().awaits):
            say("The coach is working out your indices.")
            self.host.wait_until(
                lambda: all(key not in job.arguments for job in self.host.state.work.jobs)
            )

    def _check_count(self) -> None:
        """The casino test's may be put off, but it is asked again before the next deal."""
        is_a_test, asked_at = bool(self.host.practice), monotonic()
        prompt, self.host.count_check = count_asked(self.host.state) or self.host.count_check, ""
        while prompt and (typed := read_line(prompt + " Enter skips:" * (not is_a_test))):
            key = _KEY_FOR_WORD.get(typed, typed)
            try:
                if is_a_test and key in ("!", "e", "q"):
                    self._handle(key.replace("q", "e"))
                else:
                    say(self.controls.answer_check(typed, monotonic() - asked_at) or "Noted.")
                return
            except CutcardError as error:
                say(error)

    def _tell_frames(self) -> list[Frame]:
        """Waits for the bots to play, and then says what happened."""
        self.host.wait_until(lambda: not self.game.table.waits_on_nobody or self.host.problem)
        for frame in (frames := self.host.take_frames()):
            if frame.words:
                say(frame.words)
        return frames

    def _tell_bankrolls(self, scene: Scene) -> None:
        bankrolls = {spot.name: spot.bankroll for spot in scene.spots if spot.kind is Kind.LOCAL}
        for name, bankroll in bankrolls.items():
            whose = f" of {name}" if len(bankrolls) > 1 else ""
            say(f"Bankroll{whose}: {money(bankroll)}")
        if scene.shuffles_next:
            say(SHUFFLE_NEXT_WORDS)
        if self.game.preferences().show_count:
            say(f"{count_words(scene, self.game.plan().counting)}.")

    def _tell_help(self) -> None:
        title, differences = variant_guide(self.game.scene.rules)
        variant = [f"{title}.", *differences] if differences else []
        say("\n".join([*HOW_TO_PLAY, *variant, "Type a key, then Enter."]))
        for keys, meaning in KEYS.items():
            say(f"{keys}: {meaning}.")
        say("pairs 5, pairs 0: Stake $5 on that side bet, if it is on offer; take it back.")
        say("odds: The side bets' paytables, and their odds from this shoe.")
        say(f"Rules: {'. '.join(describe(self.game.scene.rules).values())}.")

    def _prompt(self) -> str:
        scene = self.game.scene
        for topic in [*self.host.notices]:
            if words := self.host.notices.pop(topic):
                say(words)
        guide = self.host.practice and self.host.practice["words"]
        if guide:
            say(guide)
        if scene.in_play:
            moves = ", ".join(f"{a.key} {scene.label(a).lower()}" for a in scene.legal)
            return f"{question(scene, names_hits=False)}\n{moves}:"
        if broke := next((spot for spot in scene.spots if spot.can_buy_in), None):
            say(f"{broke.name} is broke. U buys in again for {money(scene.buy_in)}.")
        if not any(spot.bet for spot in scene.spots):
            return "U buy in, Q quit:"
        spot = self.controls.betting_spot(scene)
        whose = f" of {spot_name(scene, spot)}" if len(scene.spots) > 1 else ""
        others = [each for each in scene.spots if each.kind is Kind.LOCAL and each != spot]
        bets = [
            f"Bet{whose} {_stakes(spot)}",
            *(f"{spot_name(scene, each)} {_stakes(each)}" for each in others),
        ]
        total = f" In all {money(self.controls.stake)}." if others or spot.side_stakes else ""
        banner = self.host.practice or {}
        more = "! wrong payout, " * bool(banner.get("can_call")) + "E end, " * bool(banner)
        return f"{'; '.join(bets)}.{total} N deal, B bet, {more}Q quit:"


def _stakes(spot: Spot) -> str:
    sides = (f"{terms.name} {money(cents)}" for terms, cents in spot.side_stakes.items())
    return ", ".join([money(spot.bet), *sides])
