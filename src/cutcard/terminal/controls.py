"""What the keys do. The full-screen table and the plain one share this."""

from cutcard.engine.actions import ACTIONS_BY_WORD
from cutcard.engine.errors import CutcardError
from cutcard.engine.money import money
from cutcard.engine.side_bets.offers import SIDE_GAMES
from cutcard.session import protocol
from cutcard.table.players import Kind
from cutcard.table.preferences import HOST
from cutcard.table.scene import Scene, Spot
from cutcard.table.stakes import total_stake
from cutcard.terminal.host import TerminalHost

CHIP_KEYS = ("1", "2", "3", "4")
SIDE_KEYS = dict(zip("56789", SIDE_GAMES, strict=False))
KEYS = {
    "H S D P R": "Hit, stand, double, split, surrender or rescue",
    "I X": "Insure or take even money; decline",
    "N or Enter": "Deal a new hand",
    "1 2 3 4": "Bet $25, $50, $100 or $200, or 1, 2, 4 or 8 times a table's minimum",
    "+ -": "Raise or lower the bet",
    "B": "Type a bet",
    "< >": "Choose whose bet to change",
    "C": "Ask the coach for the move, or before a bet for the shoe's edge",
    "U": "Buy in again, when broke",
    "W": "Watch: sit this round out",
    "] [": "Add or drop a hand",
    "F": "Leave for a fresh shoe",
    "! E": "At the practice table: call a wrong payout in the casino test; end or pause",
    "K": "Hide or show the count",
    "?": "Help",
    "Q": "Quit; the game is saved, even in the middle of a hand",
}


class Controls:
    def __init__(self, host: TerminalHost) -> None:
        self.host, self._chosen = host, 0

    def betting_spot(self, scene: Scene | None = None) -> Spot:
        """The seat whose bet the keys change."""
        spots = [spot for spot in (scene or self.host.game.scene).spots if spot.kind is Kind.LOCAL]
        return spots[self._chosen % len(spots)]

    @property
    def stake(self) -> int:
        """All that Deal will stake."""
        return total_stake(self.host.game.table, HOST)

    def press(self, key: str) -> bool:
        """Do what a lower-case key asks. False if it is no key."""
        if key in ("<", ">"):
            self._chosen += 1 if key == ">" else -1
        elif command := self._command_for(key):
            if isinstance(command, protocol.Deal):
                self.host.coach_says = ""
            self.host.clear_notices(is_answered=key == "u" and not self.host.game.table.play)
            self.host.ask(command)
            if problem := self.host.problem:
                raise CutcardError(problem)
        else:
            return False
        return True

    def _command_for(self, key: str) -> protocol.Request | None:
        game, table = self.host.game, self.host.game.table
        place, version = self.betting_spot(scene := game.scene).id, table.version
        match key:
            case _ if key in ACTIONS_BY_WORD:
                if table.waits_on_nobody:
                    raise CutcardError("It is not your turn.")
                place = table.place_to_act.id if table.place_to_act else place
                return protocol.Act(version=version, place=place, action=ACTIONS_BY_WORD[key])
            case "n" | "w":
                return protocol.Deal(version=version, sits_out=key == "w")
            case "]" | "[":
                return protocol.ChangeHands(place=place, more=key == "]")
            case "f":
                return protocol.FreshShoe(version=version)
            case "1" | "2" | "3" | "4":
                return protocol.SetBet(place=place, amount=money(table.chips[CHIP_KEYS.index(key)]))
            case _ if key in SIDE_KEYS and table.side_bets:
                return protocol.AddSideChip(place=place, name=SIDE_KEYS[key])
            case "0" if table.side_bets:
                return protocol.TakeBackSideBets(place=place)
            case "+" | "=" | "-" | "_" | "−":
                return protocol.StepBet(place=place, up=key in "+=")
            case "u" if self.host.offer:
                return protocol.REQUESTS[self.host.offer]()
            case "u":
                return protocol.BuyIn(
                    place=next((s.id for s in scene.spots if s.can_buy_in), place)
                )
            case "!" if self.host.practice:
                return protocol.CallPayout(version=version)
            case "e" if self.host.practice:
                return protocol.StopPractice()
            case "k":
                return protocol.Prefer(show_count=not game.preferences().show_count)
        return None

    def bet(self, typed: str) -> None:
        self.host.ask(protocol.SetBet(place=self.betting_spot().id, amount=typed))

    def set_side_bet(self, name: str, typed: str) -> None:
        self.host.ask(protocol.SetSideBet(place=self.betting_spot().id, name=name, amount=typed))

    def answer_check(self, typed: str, seconds: float) -> str:
        player = self.betting_spot().name
        return str(
            self.host.ask(
                protocol.AnswerCheck(
                    version=self.host.game.table.version,
                    player=player,
                    answer=typed,
                    seconds=seconds,
                )
            )
        )

    def paytables(self) -> list[str]:
        if not (prices := self.host.ask(protocol.AskSideOdds())):
            raise CutcardError(
                "No side bets are on offer. Start with --side-bets all, for them all."
            )
        blocks = ([*price["lines"], SIDE_GAMES[name].about, ""] for name, price in prices.items())
        return [line for block in blocks for line in block]
