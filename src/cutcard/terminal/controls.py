"""What the keys do. The full-screen table and the plain one share this."""

from cutcard.engine.actions import ACTIONS_BY_WORD
from cutcard.engine.errors import CutcardError
from cutcard.engine.side_bets.offers import SIDE_GAMES
from cutcard.learning.background import Background
from cutcard.learning.coach.coach import Coach
from cutcard.store.save import SavedGame
from cutcard.table import betting, seating, side_betting
from cutcard.table.frames import Frame
from cutcard.table.players import Kind
from cutcard.table.preferences import HOST
from cutcard.table.scene import Scene, Spot

CHIP_KEYS = ("1", "2", "3", "4")
SIDE_KEYS = dict(zip("56789", SIDE_GAMES, strict=False))
KEYS = {
    "H S D P R": "Hit, stand, double, split, surrender",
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
    "K": "Hide or show the count",
    "?": "Help",
    "Q": "Quit; the game is saved, even in the middle of a hand",
}


class Controls:
    def __init__(self, game: SavedGame, background: Background) -> None:
        self.game, self.coach = game, Coach(game, background)
        self.coach_says = ""  # about the last key
        self._chosen = 0

    def betting_spot(self, scene: Scene) -> Spot:
        """The seat whose bet the keys change."""
        spots = [spot for spot in scene.spots if spot.kind is Kind.LOCAL]
        return spots[self._chosen % len(spots)]

    def press(self, key: str) -> list[Frame] | None:
        """Do what a lower-case key asks and give the frames to show, or None if it is no key."""
        game, preferences = self.game, self.game.preferences()
        if key in ACTIONS_BY_WORD:
            if game.waits_on_nobody:
                raise CutcardError("It is not your turn.")
            frames, self.coach_says = self.coach.act(ACTIONS_BY_WORD[key])
            return frames
        match key:
            case "n" | "w":
                goes_ahead, self.coach_says = self.coach.check_bets(sits_out=key == "w")
                return game.deal([HOST] if key == "w" else []) if goes_ahead else []
            case "]" | "[":
                change = seating.add_hand if key == "]" else seating.drop_hand
                game.change(change, self.betting_spot(game.scene).number)
                self.coach_says = ""
            case "f":
                self.coach_says = self.coach.leave_the_shoe()
            case "1" | "2" | "3" | "4":
                self.bet(game.table.chips[CHIP_KEYS.index(key)])
            case _ if key in SIDE_KEYS and game.table.side_bets:
                number = self.betting_spot(game.scene).number
                game.change(side_betting.add_chip, number, SIDE_KEYS[key], preferences.bet_step)
            case "0" if game.table.side_bets:
                game.change(side_betting.take_back, self.betting_spot(game.scene).number)
            case "+" | "=":
                self._step_bet(preferences.bet_step)
            case "-" | "_" | "−":
                self._step_bet(-preferences.bet_step)
            case "<" | ">":
                self._chosen += 1 if key == ">" else -1
            case "u":
                broke = [spot for spot in game.scene.spots if spot.can_buy_in]
                game.change(betting.buy_in, (broke or [self.betting_spot(game.scene)])[0].name)
            case "k":
                game.prefer(show_count=not preferences.show_count)
            case _:
                return None
        return []

    def bet(self, cents: int) -> None:
        self.game.bet(betting.set_bet, self.betting_spot(self.game.scene).number, cents)

    def stake(self, name: str, typed: str) -> None:
        self.game.change(
            side_betting.set_stake, self.betting_spot(self.game.scene).number, name, typed
        )

    def paytables(self) -> list[str]:
        if not (prices := self.coach.side_prices(self.game.scene)):
            raise CutcardError("No side bets are on offer. Start with --side-bets all, for three.")
        return [line for price in prices for line in (*price.lines(), price.terms.game.about, "")]

    def _step_bet(self, cents: int) -> None:
        self.game.bet(betting.step_bet, self.betting_spot(self.game.scene).number, cents)
