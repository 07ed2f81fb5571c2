"""What guests can have the host's computer work out, and keep, has an end."""

from cutcard import Rules
from cutcard.strategy.index_table import IndexKey, IndexTable
from cutcard.strategy.true_count import Counting
from cutcard.text.tags import read_system
from cutcard.workers.job_queue import JobDone
from tests.session.sitting import sitting

NO_INDICES = IndexTable({}, (1.0,))


def tags(number):
    return f"-1,{number / 2},1,1,1,1,0,0,0,-9"


def try_count(page, count):
    return page.ask(type="edit_plan", key="count", typed=count)


def test_a_guest_gets_three_counts_and_all_guests_ten():
    with sitting() as table:
        guests = [table.guest(name) for name in "ABCDE"]
        refusals = [try_count(guests[n // 5], tags(n)) for n in range(25)]
        assert [n for n, why in enumerate(refusals) if not why] == [
            0,
            1,
            2,
            5,
            6,
            7,
            10,
            11,
            12,
            15,
        ]
        assert "3 counts or games of a guest's own" in refusals[3]
        assert table.game.draft("A").plan.counting.system == read_system(tags(2))
        assert not any(try_count(guests[0], each) for each in ("zen", "ko", tags(0), tags(5)))
        assert not any(try_count(table.host, tags(n)) for n in range(25))


def test_a_guest_who_keeps_changing_count_starts_nothing_over_and_the_host_goes_first():
    with sitting() as table:
        guest = table.guest("A")
        guest.ask(type="prefer", standard="indices", count_system="zen")
        zen = table.indices_awaited
        guest.ask(type="prefer", count_system="ko")
        assert table.indices_awaited == zen
        table.host.ask(type="prefer", standard="indices", count_system="Red 7")
        own = table.indices_awaited
        assert own.counting.system.name == "Red 7"
        for key in (own, zen):
            assert table.indices_awaited == key
            table.carry(JobDone(table.session.state.work.jobs[0], NO_INDICES.to_json(key)))
        assert table.indices_awaited.counting.system.name == "KO"


def test_a_save_keeps_only_the_latest_indices():
    with sitting() as table:
        keys = [IndexKey(Rules(), Counting(read_system(tags(n)))) for n in range(35)]
        for key in keys:
            table.game.with_indices(key, NO_INDICES.to_json(key))
        kept = [bool(table.game.save.index_tables(key)) for key in keys]
        assert kept == [False] * 3 + [True] * 32


def test_only_a_count_whose_indices_would_be_worked_out_uses_the_allowance():
    ways = [("true_count", "round"), ("true_count", "truncate"), ("deck_estimate", "half")]
    ways += [("deck_estimate", "whole"), ("true_count", "floor")]
    with sitting() as table:
        guest = table.guest("A")
        guest.ask(type="edit_plan", key="indices", typed="i18")
        assert not any(guest.ask(type="edit_plan", key=key, typed=way) for key, way in ways)
        try_count(guest, "zen")
        refusals = [guest.ask(type="edit_plan", key=key, typed=way) for key, way in ways]
        assert "usual rounding and deck estimate" in next(filter(None, refusals))
