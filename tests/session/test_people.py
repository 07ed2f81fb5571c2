"""Everyone is told what happened to them, and has a way on."""

from base64 import b64encode

import pytest

from cutcard import Rules
from cutcard.store.transfer import exported, received
from cutcard.table import seating
from cutcard.table.players import Kind
from tests.playing import open_game
from tests.session.sitting import Sitting, sitting
from tests.support import play_out, run, saved_rounds

CARDS = "K 9 7 K 7 K"  # the host has 20, a guest 16, and the dealer 17


def device_of(table, name):
    return next(
        each["device"] for each in table.host.latest["you"]["guests"] if each["name"] == name
    )


def test_removing_a_seat_leaves_the_others_their_bets_and_clears_the_felt():
    with sitting("K K K 7 K K K K", players=["Ann"] * 3) as table:
        host = table.host
        for place, amount in enumerate(("25", "50", "200")):
            host.do("bet", place=place, amount=amount)
        host.do("deal")
        for place in range(3):
            assert "Finish this round" in host.do("leave", place=0)
            host.do("act", place=place, action="stand")
        assert host.do("leave", place=0) is None
        scene = host.table["scene"]
        assert [(spot["bet"], spot["hands"]) for spot in scene["spots"]] == [
            (5000, []),
            (20_000, []),
        ]
        assert scene["dealer"]["cards"] == []


def test_a_cleared_felt_stays_clear_and_the_next_round_has_the_next_number():
    with open_game(players=["Ann", "Bob"]) as game:
        game.deal(), play_out(game)
        game.change(seating.sit, "Cy"), game.change(seating.leave, 0), game.change(seating.leave, 1)
    with open_game() as game:
        assert game.scene.round is None
        game.deal(), play_out(game)
    assert len(saved_rounds()) == 2


def test_an_order_for_someone_who_has_left_does_not_reach_whoever_sits_there_now():
    with sitting(bots=1) as table:
        table.host.do("leave", place=1)
        table.guest("Ann")
        assert "any more" in table.host.do("leave", place=1)
        assert [place.number for place in table.game.table.places] == [0, 1]


def test_one_rule_changes_and_the_others_stay():
    with sitting(rules="2D") as table:
        table.host.do("rule", token="H17"), table.host.do("rule", token="LS")
        assert table.game.table.rules == Rules.parse("2D H17 LS")


@pytest.mark.parametrize(
    ("how", "words"), [("leave", "removed you"), ("release", "moved to another device")]
)
def test_a_guest_is_told_and_kept_out_until_the_host_allows_it(how, words):
    with sitting() as table:
        host, ann = table.host, table.guest("Ann")
        device = device_of(table, "Ann")
        host.do(how, **{"place": 1} if how == "leave" else {"device": device})
        for page in (ann, table.open(ann.held)):
            assert page.table["presence"] == "removed" and words in page.table["presence_words"]
            assert all(page.do("join", name=name) for name in ("Ann", "Other")) and page.do("back")
        host.do("allow", device=device)
        assert ann.table["presence"] == "watching" and ann.do("join", name="Ann") is None
        assert ann.table["presence"] == "seated"


@pytest.mark.parametrize("order", [{"type": "back"}, {"type": "bet", "place": 1, "amount": "40"}])
def test_someone_who_missed_a_deal_comes_back_at_any_time(order):
    with sitting("K 7 K K " + CARDS) as table:
        host, ann = table.host, table.guest("Ann")
        host.do("deal"), table.wait(20)
        assert ann.table["presence"] == "away" and ann.ask(**order) is None
        host.do("act", place=0, action="stand"), host.do("deal")
        assert table.game.table.play is None
        table.wait(20)
        assert len(table.game.table.play.round.seats) == 2


def test_nobody_is_hurried_for_a_guest_who_is_away_or_gone():
    with sitting("K 7 K K") as table:
        host, ann = table.host, table.guest("Ann")
        host.do("deal"), table.wait(3600)
        assert table.game.table.play.moves == () and table.deadline is None
        host.do("act", place=0, action="stand"), ann.do("deal"), ann.close()
        assert table.deadline is None


def test_someone_timed_out_is_told_what_was_played_and_the_result_until_they_return():
    with sitting("K 9 A K 7 6") as table:
        host, ann = table.host, table.guest("Ann")
        host.do("deal"), ann.do("deal"), host.do("act", place=0, action="decline")
        table.wait(30)
        host.do("act", place=0, action="stand")
        told = "The table declined the offer and stood on 16 for you, and you lost $25."
        assert ann.table["presence_words"] == f"{told} You are sitting out."
        host.do("deal")
        assert told in ann.table["presence_words"]
        ann.do("back")
        assert told not in ann.table["presence_words"]


def test_the_countdown_starts_when_the_cards_have_landed():
    with sitting("K 9 9 9 9 9 9 7 K 9 9 9 9 9 9 K", bots=5) as table:
        host, ann = table.host, table.guest("Ann")
        host.do("prefer", speed="slow"), host.do("deal"), ann.do("deal")
        showing = 0.4 * sum(frame["beats"] for frame in host.table["frames"])
        assert showing > 7 and table.deadline == pytest.approx(30 + showing)


def test_bots_fill_what_is_free():
    with open_game(bots=4, with_guests=True) as game:
        for name in ("Ann", "Bob"):
            game.change(seating.sit, name, Kind.GUEST)
    with open_game(bots=6, with_guests=True) as game:
        assert (len(game.table.places_at(None)), game.table.guests) == (4, ["Ann", "Bob"])
        assert game.save.notices == ["Only 4 of the 6 bots found a free seat."]


def test_a_broke_guest_buys_in_while_the_others_play():
    with sitting(CARDS + " K 7 K K") as table:
        host, ann = table.host, table.guest("Ann")
        ann.do("bet", place=1, amount="2000"), ann.do("deal"), host.do("deal")
        host.do("act", place=0, action="stand"), ann.do("act", place=1, action="stand")
        host.do("deal")
        assert table.game.table.play and ann.do("buy_in", place=1) is None


def test_a_watcher_is_told_whose_turn_it_is_and_who_won_and_a_player_their_own_result():
    with sitting("K 9 9 K 7 K 7 7 K K") as table:
        pages = [table.host, *map(table.guest, ("Ann", "Bob", "Cy"))]
        watcher = table.guest()
        for page in pages:
            page.do("deal")
        assert watcher.table["prompt"] == "It is Player's turn."
        for place, page in enumerate(pages):
            page.do("act", place=place, action="stand")
        assert watcher.table["prompt"] == "Player and Cy win."
        assert pages[1].table["prompt"] == "Ann loses $25."


def test_a_review_names_its_hand():
    with sitting("5 K 9 4 K K 2", players=["Ann", "Bob"]) as table:
        host = table.host
        host.do("prefer", coach="review"), host.do("deal"), host.do("act", place=0, action="hit")
        assert host.latest["coach"]["words"] == "Ann had 9 against a 9. Hitting was right."


def test_a_coach_that_is_not_ready_says_so():
    with sitting("K 9 4 K", analyzer_is_ready=False) as table:
        host = table.host
        host.do("prefer", coach="review"), host.do("deal"), host.do("act", place=0, action="stand")
        assert "not checked" in host.latest["coach"]["words"]


def test_even_money_is_called_that_throughout():
    with sitting("A A K 9") as table:
        host = table.host
        host.do("prefer", coach="warn"), host.do("deal"), host.do("hint")
        said = [host.result, host.table["prompt"]]
        for _ in range(2):
            host.do("act", place=0, action="insure")
            said.append(host.latest["coach"]["words"])
        said += [frame["words"] for frame in host.table["frames"]]
        host.do("replay", round=1)
        said += [step["words"] for step in host.result]
        assert "choose Even money again" in said[2] and "insur" not in " ".join(said).lower()


def test_lost_insurance_is_mentioned_once():
    with sitting("2 A 3 9 4") as table:
        host = table.host
        host.do("deal"), host.do("act", place=0, action="insure")
        assert "insurance is lost" in host.table["prompt"]
        host.do("act", place=0, action="hit")
        assert "insurance" not in host.table["prompt"]


def test_a_bet_does_not_deal_in_someone_who_has_gone():
    with sitting(CARDS) as table:
        ann = table.guest("Ann")
        ann.do("bet", place=1, amount="2000"), ann.close()
        table.host.do("deal"), table.wait(20)
        assert len(table.game.table.play.round.seats) == 1


def test_nobody_is_hurried_for_a_broke_guest_or_a_page_that_reconnects():
    with sitting(CARDS + " K 7 K K") as table:
        host, ann = table.host, table.guest("Ann")
        ann.do("bet", place=1, amount="2000"), ann.do("deal"), host.do("deal")
        host.do("act", place=0, action="stand"), ann.do("act", place=1, action="stand")
        bob = table.guest("Bob")
        host.do("deal"), table.wait(20), table.open(bob.held)
        assert table.game.table.play and table.deadline is None


def test_a_newcomer_has_the_whole_time_to_bet():
    with sitting(CARDS) as table:
        table.guest("Ann"), table.host.do("deal"), table.wait(19)
        bob = table.guest("Bob")
        table.wait(19)
        assert bob.table["presence"] == "seated" and not table.game.table.play


def test_an_old_absence_is_not_given_as_the_reason_for_a_new_one():
    with sitting(CARDS + " K 7 K K") as table:
        host, ann = table.host, table.guest("Ann")
        host.do("deal"), ann.do("deal"), host.do("act", place=0, action="stand"), table.wait(30)
        ann = table.open(ann.held)
        host.do("deal"), table.wait(20)
        assert ann.table["presence_words"].startswith("You missed a deal.")


def test_starting_afresh_is_told_and_the_removed_stay_removed_without_their_name():
    with sitting() as table:
        ann, bob = table.guest("Ann"), table.guest("Bob")
        table.host.do("leave", place=2), table.host.do("start_afresh")
        assert "started afresh" in ann.latest["notice"]["words"]
        assert ann.do("join", name="Bob") is None and bob.do("leave", place=3)
        assert "removed you" in bob.table["presence_words"]


def test_someone_removed_in_a_round_is_told_its_result():
    with sitting(CARDS) as table:
        host, ann = table.host, table.guest("Ann")
        host.do("deal"), ann.do("deal"), host.do("leave", place=1)
        host.do("act", place=0, action="stand")
        assert "you lost $25. The host has removed you" in ann.table["presence_words"]


def test_even_money_takes_nothing_from_the_bankroll_meanwhile():
    with sitting("A 9 A K 9 9", players=["Ann", "Bob"]) as table:
        table.host.do("deal"), table.host.do("act", place=0, action="insure")
        assert [spot["bankroll"] for spot in table.host.table["scene"]["spots"]] == [197_500] * 2


def test_a_guests_plan_comes_as_bytes_and_its_indices_are_listed():
    with sitting(CARDS) as table:
        guest = table.guest("Ann")
        plan = '# Zoë\nindices = ["16,T,2,stand,hit"]'.encode("utf-16")
        assert (
            guest.ask(type="load_plan", name="mine.toml", content=b64encode(plan).decode()) is None
        )
        guest.ask(type="prefer", standard="basic")
        guest.ask(type="draft")
        assert guest.result["indices"] == ["16 against 10: stand from +2, else hit"]
        assert "did not arrive whole" in guest.ask(type="load_plan", name="mine.toml", content="é")


def load_save(table, content):
    with received(content) as loaded:
        table.session.load(loaded)
    table.carry()


def test_guests_play_on_in_a_loaded_hand_and_a_removal_holds():
    with sitting("K 9 9 7 K 7 7 K") as table:
        host, ann, bob = table.host, table.guest("Ann"), table.guest("Bob")
        host.do("deal"), ann.do("deal"), bob.do("deal"), host.do("act", place=0, action="stand")
        saved = exported(table.game.save)
        host.do("leave", place=2), ann.do("act", place=1, action="stand")
        load_save(table, saved)
        assert ann.table["is_my_turn"] and ann.do("act", place=1, action="stand") is None
        assert bob.table["presence"] == "removed"
        assert [place.player for place in table.game.table.places] == ["Player", "Ann"]


def test_the_results_stay_when_a_guest_leaves_after_a_round():
    with sitting(CARDS) as table:
        host, ann = table.host, table.guest("Ann")
        host.do("deal"), ann.do("deal")
        host.do("act", place=0, action="stand"), ann.do("act", place=1, action="stand")
        ann.do("leave", place=1)
        [spot] = host.table["scene"]["spots"]
        assert [hand["net"] for hand in spot["hands"]] == [2500]


@pytest.mark.parametrize("twin", ["A\u200bnn", "Ann\u2060", "A\u200dnn", "\uff21nn", "Ann\ufe0f"])
def test_a_name_that_would_pass_for_another_is_that_name(twin):
    with sitting() as table:
        table.guest("Ann")
        assert "Ann is taken" in (table.guest().do("join", name=twin) or "")


def test_the_name_of_someone_who_has_gone_is_refused_with_the_reason():
    with sitting(players=["Ann", "Bob"]) as table:
        host, _ = table.host, table.guest("Cy")
        host.do("leave", place=1), host.do("leave", place=2)
        assert "Add a seat with that name" in host.do("rename", place=0, name="bob")
        assert "was removed by the host" in table.guest().do("join", name="Cy")


def test_an_answer_that_is_sent_again_counts_once():
    with sitting() as table:
        table.host.ask(type="question", drill="hard")
        answer = {
            "drill": "hard",
            "question": table.host.result["id"],
            "answer": "hit",
            "seconds": 1,
        }
        for page in (table.host, table.open(table.host.held)):
            assert page.ask(type="answer", **answer) is None
        assert table.game.save.scores.of("Player")["hard"].answers == 1


def test_what_was_played_for_a_guest_is_told_after_a_restart():
    with open_game(with_guests=True) as game:
        table = Sitting(game)
        host, ann = table.host, table.guest("Ann")
        while not ann.table["is_my_turn"]:
            host.do("deal"), ann.do("deal")
            for move in ("decline", "stand"):
                host.do("act", place=0, action=move)
        ann.close(), table.wait(40)
        while host.table["is_my_turn"]:
            host.do("act", place=0, action="stand"), table.wait(40)
        told = table.open(ann.held).table["presence_words"]
    with open_game(with_guests=True) as game:
        assert Sitting(game).open(ann.held).table["presence_words"] == told
    assert "for you" in told


@pytest.mark.parametrize(
    ("ready", "change"),
    [
        (0, {"type": "practise"}),
        (1, {"type": "rules", "rules": "6:5"}),
        (1, {"type": "bet", "place": 1, "amount": "50"}),
    ],
)
def test_nobody_stays_ready_for_another_stake_or_game(ready, change):
    with sitting(CARDS) as table:
        pages = table.host, table.guest("Ann")
        (
            pages[ready].do("deal"),
            pages[change.get("place", 0)].ask(**change),
            pages[1 - ready].do("deal"),
        )
        assert not table.game.table.play
        assert ("notice" in pages[1].latest) == (change["type"] == "rules")


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_guest_who_was_renamed_is_still_themselves_in_an_earlier_save(is_removed):
    with sitting() as table:
        ann, bea = table.guest("Ann"), table.guest("Bea")
        saved = exported(table.game.save)
        ann.do("rename", place=1, name="Anne")
        assert "another guest's" in bea.do("rename", place=2, name="Ann")
        is_removed and table.host.do("leave", place=1)
        load_save(table, saved)
        assert ann.table["presence"] == ("removed" if is_removed else "seated")
        assert table.guest().do("join", name="Ann")


def test_a_guest_cannot_take_the_name_of_someone_who_has_only_drilled():
    run("play", input="q\n"), run("drill", "hard", "--player", "Zoe", input="h\n")
    with open_game(with_guests=True) as game:
        assert "is taken" in Sitting(game).guest().do("join", name="zoe")


def test_a_seat_that_was_added_during_the_round_gets_no_result():
    with sitting("K K K 9 K K", bots=1) as table:
        host = table.host
        host.do("take_place", turn="last"), host.do("deal"), host.do("add_seat", name="")
        host.do("act", place=0, action="stand")
        dealt = {spot["place"] for spot in host.table["scene"]["spots"] if spot["hands"]}
        assert dealt == {0, 1}


def test_whoever_drops_a_hand_after_deal_is_still_dealt_in():
    with sitting(players=("Ann", "Ann")) as table:
        guest = table.guest("Sam")
        table.host.do("deal"), table.host.do("leave", place=1), guest.do("deal")
        table.wait(25)
        assert [seat.bet.owner for seat in table.game.scene.round.seats] == ["Ann", "Sam"]
