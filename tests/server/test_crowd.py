"""Seven players, and everything that can go wrong with a connection."""

import json
import re
from collections import Counter
from random import Random
from urllib.parse import urlsplit

from cutcard.folders import save_path
from cutcard.store.opening import open_save
from tests.server.crowd import crowded_server, next_message, seat_seven
from tests.server.harness import Visitor
from tests.support import saved_rounds

CARD = re.compile(r'"((?:10|[2-9AJQK])[SHDC])"')


class Listener:
    """Keeps what a page was shown while the hole card was down, to check against the save."""

    def __init__(self):
        self.shown, self.keys = {}, set()

    def __call__(self, message):
        if message["type"] == "table":
            for scene in [*(frame["scene"] for frame in message["frames"]), message["scene"]]:
                cards = CARD.findall(json.dumps(scene))
                hidden = None in scene["dealer"]["cards"]
                self.shown.setdefault(scene["round"], set()).add((tuple(cards), hidden))
            outside = {
                key: value
                for key, value in message.items()
                if key not in ("frames", "scene", "rules")
            }
            assert not CARD.search(json.dumps(outside))
        else:  # a plan's rules may be 6D
            assert not CARD.search(json.dumps(message | {"draft": None}))
        assert "seed" not in message


def test_every_bankroll_is_the_sum_of_its_rounds_and_no_unseen_card_is_sent(soak):
    rounds, kills = soak((30, 1), (2000, 3))
    rng, listener, port, pages, sent = Random(1), Listener(), 0, [], []
    mishaps = Counter()
    for stretch in range(1, kills + 2):
        with crowded_server(port) as (_, url, link, invitation):
            port = urlsplit(url).port
            pages = [Visitor(url, page.cookies) for page in pages] or seat_seven(
                url, link, invitation
            )
            pages[0].heard = listener
            update, stop_at = pages[0].look(), rounds * stretch // (kills + 1)
            while update["scene"]["round"] <= stop_at:
                place, message = next_message(update, rng)
                assert pages[place].ask(**message) is None
                sent = [*sent[-30:], (place, message)]
                update, luck = pages[place].latest["table"], rng.random()
                if luck < 0.04:
                    place, message = rng.choice([sent[-1], rng.choice(sent)])
                    error = pages[place].ask(**message)
                    is_stale = message.get("version") != update["version"]
                    assert (error is not None) == is_stale or message["type"] == "buy_in"
                    mishaps["repeated"] += 1
                elif luck < 0.045:
                    place = rng.randrange(1, 7)
                    pages[place].socket.close()
                    pages[place] = Visitor(url, pages[place].cookies)
                    update = pages[place].latest["table"]
                    mishaps["dropped"] += 1
            pages[0].look()
            place, message = next_message(update, rng)
            pages[place].socket.send(json.dumps(message))  # and the server is killed under it
    assert min(mishaps["repeated"], mishaps["dropped"]) > rounds // 20 - 2

    records = saved_rounds()
    with open_save(save_path()) as save:
        players = save.table.players
        assert save.notices == []
    assert len(records) >= rounds and len(players) == 7
    for name, player in players.items():
        nets = [seat.net for record in records for seat in record.seats if seat.bet.owner == name]
        assert player.bankroll == player.bought_in + sum(nets) and len(nets) == len(records)
    for record in records[:rounds]:
        dealt = [*map(str, record.cards)]
        without_hole = dealt[:15] + dealt[16:]
        for cards, hidden in listener.shown[record.number]:
            so_far = (without_hole if hidden else dealt)[: len(cards)]
            assert sorted(cards) == sorted(so_far)
