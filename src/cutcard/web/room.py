"""The pages at one game: what each asks for is done, and all of them are told."""

from collections.abc import Sequence
from dataclasses import asdict

from cutcard.engine.errors import CutcardError
from cutcard.engine.money import parse_bet
from cutcard.engine.rules import Rules
from cutcard.game.game import Frame, Game
from cutcard.web import protocol
from cutcard.web.client import Client, encode
from cutcard.web.scenes import catalog, table_update


class Room:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._clients: set[Client] = set()

    async def serve(self, client: Client) -> None:
        self._clients.add(client)
        try:
            client.send(catalog())
            self._tell([client])
            await client.run(self._receive)
        finally:
            self._clients.remove(client)

    def _receive(self, client: Client, text: str | bytes) -> None:
        """Every message gets one reply, after whatever it changed."""
        try:
            request = protocol.parse_message(text)
            if not isinstance(request, protocol.Ping):
                self._tell(list(self._clients), self._obey(client, request))
        except CutcardError as error:
            client.send({"type": "reply", "error": str(error)})
        else:
            client.send({"type": "reply", "error": None})

    def _obey(self, client: Client, request: protocol.Request) -> list[Frame]:
        game = self.game
        if isinstance(request, protocol.Answer) and request.version != game.table.version:
            raise CutcardError("The table has moved on, so that was not done.")
        match request:
            case protocol.Deal():
                return game.deal()
            case protocol.Act(place=place, action=action):
                if game.table.place_to_act not in (game.table.place(place), None):
                    raise CutcardError("It is not that seat's turn.")
                return game.act(action)
            case protocol.SetBet(place=place, amount=amount):
                game.set_bet(place, parse_bet(amount))
            case protocol.BuyIn(place=place):
                game.buy_in(game.table.place(place).player)
            case protocol.SetRules(rules=text):
                game.change_rules(Rules.parse(text))
            case protocol.SetSeats(names=names):
                game.seat_locals(names)
            case protocol.StartAfresh():
                game.start_afresh()
            case protocol.Prefer():
                changes = request.model_dump(exclude={"type"}, exclude_none=True)
                if request.bet_step is not None:
                    changes["bet_step"] = parse_bet(request.bet_step)
                game.prefer(**changes)
        return []

    def _tell(self, clients: Sequence[Client], frames: Sequence[Frame] = ()) -> None:
        game = self.game
        you = {
            "type": "you",
            "preferences": asdict(game.preferences()),
            "saved": bool(game.save.path),
        }
        table = encode(table_update(frames, game.scene, game.count_system()))
        for client in clients:
            client.send(you)
            client.send(table)
