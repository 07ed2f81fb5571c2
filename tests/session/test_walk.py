"""A host and guests who do anything at all, in any order."""

from collections import Counter, defaultdict
from random import Random

from cutcard.table.preferences import HOST
from tests.session.sitting import sitting

STEPS = 1500
NAMES = ["Ann", "Bob", "Cy", "Di", "Player", "Bot 1", "ann", ""]


class Walk:
    """Keeps its own books, from nothing but what was ordered and what was dealt."""

    def __init__(self, table, rng):
        self.table, self.game, self.rng, self.happened = table, table.game, rng, Counter()
        self.people = [table.host, *(table.guest() for _ in range(4))]
        self.nets = defaultdict(list)  # by name: what each of their seats won
        self.owners = {}  # by a guest's name: the device that has it
        self.kept_out, self.wanting, self.skipped = set(), set(), Counter()
        self.rounds_begun = self.rounds_booked = 0
        self.places_seen = [0]

    def step(self):
        rng, host = self.rng, self.table.host
        page = rng.choice(self.people)
        self.places_seen = [*self.places_seen[-8:], *(p.id for p in self.game.table.places)]
        deeds = {
            self.play: 25, self.deal: 20, self.join: 12, self.come_back: 5, self.bet: 4,
            self.leave: 1, self.reopen: 4, self.wait: 8, self.rename: 2, self.add: 2,
            self.remove: 3, self.release: 0.5, self.allow: 3, self.replace_link: 0.3,
            self.start_afresh: 0.1,
        }  # fmt: skip
        [deed] = rng.choices(list(deeds), list(deeds.values()))
        if deed(page, host) is None:
            self.happened[deed.__name__] += 1
        self.check()

    def name_of(self, page):
        return HOST if page.held.is_host else self.name_held_by(page.held.device)

    def name_held_by(self, device):
        return next((name for name, owner in self.owners.items() if owner == device), None)

    def play(self, *_):
        place, legal = self.game.table.place_to_act, self.game.scene.legal
        pages = [
            p for p in self.people if place and self.name_of(p) == self.game.table.screen_of(place)
        ]
        return (
            pages[0].do("act", place=place.id, action=self.rng.choice(legal)) if pages else "nobody"
        )

    def want(self, page, error):
        if error is None:
            self.wanting.add(self.name_of(page))
        return error

    def deal(self, page, _):
        return self.want(page, page.do("deal"))

    def come_back(self, page, _):
        return self.want(page, page.do("back"))

    def bet(self, page, _):
        return self.want(page, page.do("bet", place=self.rng.choice(self.places_seen), amount="7"))

    def join(self, page, _):
        error = page.do("join", name=self.rng.choice(NAMES))
        if error is None:
            name = page.latest["you"]["name"]
            assert self.owners.setdefault(name, page.held.device) == page.held.device
        return error

    def leave(self, page, host):
        error = (
            "the host"
            if page is host
            else page.do("leave", place=self.rng.choice(self.places_seen))
        )
        if error is None:
            self.wanting.discard(self.name_of(page))
        return error

    def reopen(self, page, host):
        """With the newest link, in the same browser."""
        page.close()
        held = page.held._replace(invitation=self.game.admission.invitation)
        self.people[self.people.index(page)] = again = self.table.open(held)
        self.table.host = again if page is host else host

    def wait(self, *_):
        """Running out of time on one's own turn takes back any wish to play."""
        acting = self.game.table.place_to_act
        self.table.wait(self.rng.choice([5, 25, 40]))
        if acting and any(p.id == acting.id and p.sitting_out for p in self.game.table.places):
            self.wanting.discard(self.game.table.screen_of(acting))

    def rename(self, _, host):
        id, new = self.rng.choice(self.places_seen), self.rng.choice([*NAMES, "Eve", "Fay", "Gus"])
        old = next((p.player for p in self.game.table.places if p.id == id), None)
        if (error := host.do("rename", place=id, name=new)) is None:
            assert old not in self.owners and (new not in self.nets or new == old)
            self.nets[new] = self.nets.pop(old, [])
        return error

    def add(self, _, host):
        return (
            host.do("add_bot")
            if self.rng.random() < 0.5
            else host.do("add_seat", name=self.rng.choice(NAMES))
        )

    def remove(self, _, host):
        id = self.rng.choice(self.places_seen)
        before = {place.id: place.player for place in self.game.table.places if not place.leaving}
        name = next((place.player for place in self.game.table.places if place.id == id), None)
        error = host.do("leave", place=id)
        after = {place.id for place in self.game.table.places if not place.leaving}
        assert before.keys() - after <= {id}
        if error is None and name in self.owners:
            self.kept_out.add(self.owners[name])
        self.wanting.discard(name if error is None else None)
        return error

    def hashed(self, page):
        guest = self.game.admission.guest_with(page.held.device)
        return guest.device if guest else "unknown"

    def release(self, page, host):
        if (error := host.do("release", device=self.hashed(page))) is None:
            self.wanting.discard(self.name_of(page))
            self.owners.pop(self.name_of(page), None)
            self.kept_out.add(page.held.device)
        return error

    def allow(self, page, host):
        if (error := host.do("allow", device=self.hashed(page))) is None:
            self.kept_out.discard(page.held.device)
        return error

    def replace_link(self, _, host):
        return host.do("replace_invitation")

    def start_afresh(self, _, host):
        assert host.do("start_afresh") is None
        self.nets.clear(), self.owners.clear(), self.wanting.clear(), self.skipped.clear()
        self.rounds_begun = self.rounds_booked = 0

    def check(self):
        table, history = self.game.table, self.game.save.history
        if (begun := self.game.scene.round_number) > self.rounds_begun:
            self.rounds_begun = begun
            self.check_who_was_dealt(table.play.round if table.play else history.round(begun))
        while self.rounds_booked < table.rounds_played:
            self.rounds_booked += 1
            record = history.round(self.rounds_booked)
            self.happened["timed out"] += any(move.was_away for move in record.moves)
            for seat in record.seats:
                self.nets[seat.bet.owner].append(seat.net)
        for name, player in table.players.items():
            assert player.bankroll == player.bought_in + sum(self.nets.get(name, ()))
        for page in self.people:
            if page.held.device in self.kept_out:
                assert "dismissal" in page.latest or page.table["presence"] == "removed"
                assert all(place.leaving for place in table.places_at(self.name_of(page) or "\0"))
            elif not page.held.is_host and "dismissal" not in page.latest:
                assert page.latest["you"]["name"] == self.name_of(page)

    def check_who_was_dealt(self, round):
        dealt = {self.game.table.players[seat.bet.owner].screen for seat in round.seats}
        assert not {self.owners.get(name) for name in dealt} & self.kept_out
        self.wanting -= dealt
        self.skipped = Counter({screen: self.skipped[screen] + 1 for screen in self.wanting})
        assert max(self.skipped.values(), default=0) < 2

    def check_histories(self):
        for name in self.game.table.players:
            assert [seat.net for seat in self.game.save.history.seats(name)] == self.nets.get(
                name, []
            )


def walked(seed):
    with sitting(seed=seed) as table:
        walk = Walk(table, Random(seed))
        for step in range(STEPS):
            walk.step()
            if step % 50 == 49:
                walk.check_histories()
    return walk.happened


def test_money_stays_with_its_owner_nobody_is_left_out_and_nobody_removed_returns(soak):
    happened = sum(map(walked, range(soak(2, 8))), Counter())
    assert len(happened) == 16 and happened["timed out"] > soak(4, 20), happened
