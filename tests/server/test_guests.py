"""Friends at one table: who may do what, the clock, and the limits."""

import socket
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cutcard.session.pace import Timeouts
from cutcard.session.visitor_json import invitation_links
from cutcard.table import seating
from cutcard.table.players import Kind
from tests.playing import open_game
from tests.server.harness import (
    PATIENT,
    SHARED,
    UNTHROTTLED,
    Visitor,
    cookies_from,
    get,
    on_loopback,
    serving,
)
from tests.support import run

CARDS = "K 9 7 K 9 K"  # the host has 20, a guest 18, and the dealer 17


@contextmanager
def party(*names, cards=CARDS, bots=None, patience=PATIENT, **quotas):
    with ExitStack() as stack:
        table = stack.enter_context(
            serving(
                cards,
                public_url=SHARED,
                bots=bots,
                patience=patience,
                quotas=replace(UNTHROTTLED, **quotas),
            )
        )
        table.invitation = on_loopback(invitation_links(table.host.state)[0], table.url)
        table.connect = lambda cookies: stack.enter_context(Visitor(table.url, cookies))
        table.arrive = lambda: table.connect(cookies_from(table.invitation))
        pages = [table.connect(cookies_from(table.link))]
        for name in names:
            pages.append(table.arrive())
            assert pages[-1].ask(type="join", name=name) is None
        yield table, *pages


def do(page, **message):
    page.look()
    return page.answer(**message)


def wait_until(page, condition):
    while not condition(page.latest["table"]):
        page.receive()


def is_settled(table):
    return table["scene"]["stage"] == "done"


def test_the_deal_waits_until_all_are_ready():
    with party("Ann") as (table, host, ann):
        do(ann, type="bet", place=1, amount="40")
        do(host, type="deal")
        assert ann.look()["pace"]["ready"] == [0] and table.game.table.play is None
        do(ann, type="deal")
        assert "not that seat's turn" in do(ann, type="act", place=1, action="stand")
        do(host, type="act", place=0, action="stand")
        do(ann, type="act", place=1, action="stand")
        assert [spot["bankroll"] for spot in host.look()["scene"]["spots"]] == [202_500, 204_000]


def test_nobody_acts_for_another_or_becomes_the_host():
    with party("Ann") as (table, host, ann):
        watcher = table.arrive()
        for page in (ann, watcher):
            assert page.latest["you"]["invitations"] == []
            assert "not your seat" in do(page, type="bet", place=0, amount="2000")
            assert "not your seat" in do(page, type="buy_in", place=0)
            assert "not your seat" in page.ask(type="leave", place=0)
            assert "not your seat" in page.ask(type="rename", place=0, name="Bob")
            assert "Only the host" in do(page, type="start_afresh")
            for message in (
                {"type": "rules", "rules": "1D"},
                {"type": "add_seat", "name": "Ann"},
                {"type": "rule", "token": "1D"},
                {"type": "allow", "device": ""},
                {"type": "plans_bankroll"},
                {"type": "add_bot"},
                {"type": "replace_invitation"},
                {"type": "release", "device": ""},
            ):
                assert "Only the host" in page.ask(**message)
            assert page.ask(type="report", player="Player")
        assert "not your seat" in do(host, type="bet", place=1, amount="2000")
        assert "taken" in host.ask(type="add_seat", name="ann")
        assert all("taken" in watcher.ask(type="join", name=name) for name in ("player", " ANN"))
        assert "no bet" in do(watcher, type="deal")
        do(host, type="deal"), do(ann, type="deal")
        assert "not your seat" in do(ann, type="act", place=0, action="hit")
        assert table.game.table.play.moves == ()

        secret = table.invitation.split("=")[1]
        assert get(f"{table.url}?key={secret}").status == 403
        posing = {"Cookie": ann.cookies["Cookie"].replace("-invitation=", "-key=")}
        assert not table.connect(posing).latest["you"]["is_host"]
        assert get(table.url + "invitation.svg", **ann.cookies).status == 403
        assert get(table.url + "invitation.svg", **host.cookies).status == 200


def test_a_new_invitation_shuts_out_watchers_and_removed_guests():
    with party("Ann", "Bob", "Cy") as (table, host, ann, bob, cy):
        cy.ask(type="leave", place=3)
        watcher = table.arrive()
        host.ask(type="leave", place=2)
        host.ask(type="replace_invitation")
        assert get(table.invitation).status == 403
        for page in (watcher, bob, cy):
            with pytest.raises(ConnectionClosed):
                page.look()
            with pytest.raises(ConnectionClosed, match="4403"):
                table.connect(page.cookies)
            cause = "removed you" if page is bob else "closed this link"
            assert f"The host has {cause}" in get(table.url, **page.cookies).text
        assert table.connect(ann.cookies).latest["you"]["name"] == "Ann"
        assert [spot["name"] for spot in ann.look()["scene"]["spots"]] == ["Player", "Ann"]


def test_a_released_name_moves_to_a_new_device_with_its_seat_and_bankroll():
    with party("Ann") as (table, host, old):
        do(host, type="deal"), do(old, type="deal")
        new = table.arrive()
        assert "ask the host" in new.ask(type="join", name="ann")
        [guest] = host.latest["you"]["guests"]
        assert guest["name"] == "Ann" and new.latest["you"]["guests"] == []
        host.ask(type="release", device=guest["device"])
        assert new.ask(type="join", name="ann") is None
        assert "lets you back" in old.ask(type="join", name="Ann")
        do(host, type="act", place=0, action="stand")
        assert "not your seat" in do(old, type="act", place=1, action="hit")
        do(new, type="act", place=1, action="stand")
        assert [spot["bankroll"] for spot in new.scene["spots"]] == [202_500, 202_500]


def test_a_guest_removed_mid_hand_stands_and_is_paid():
    with party("Ann") as (table, host, ann):
        do(host, type="deal"), do(ann, type="deal")
        host.ask(type="leave", place=1)
        do(host, type="act", place=0, action="stand")
        assert (len(table.game.table.places), table.game.table.players["Ann"].bankroll) == (
            1,
            202_500,
        )


def test_betting_closes_without_someone_who_is_late():
    with party("Ann", cards="K 7 K K", patience=Timeouts(0.05, 600)) as (table, host, ann):
        do(host, type="deal")
        wait_until(ann, lambda update: update["scene"]["stage"] == "player")
        assert [spot["sitting_out"] for spot in ann.scene["spots"]] == [False, True]
        assert len(table.game.table.play.round.seats) == 1


def test_someone_away_stands_and_sits_out_but_nobody_alone_is_hurried():
    with party("Ann", patience=Timeouts(600, 0.05)) as (table, host, ann):
        do(host, type="deal"), do(ann, type="deal")
        assert ann.latest["table"]["pace"]["seconds"] is not None
        wait_until(ann, lambda update: update["is_my_turn"])
        assert [move.action for move in table.game.table.play.moves] == ["stand"]
        assert table.game.table.places[0].sitting_out and ann.look()["pace"]["seconds"] is None
    with party(bots=1, patience=Timeouts(600, 0.05)) as (table, host):
        table.arrive()
        do(host, type="deal")
        assert host.look()["pace"]["seconds"] is None
        do(host, type="act", place=0, action="stand")
        wait_until(host, is_settled)


def test_the_table_has_seven_seats():
    with party(*"ABCDEF") as (table, host, *_):
        assert "only 7 seats" in table.arrive().ask(type="join", name="G")
        assert "only 7 seats" in host.ask(type="add_bot")


def test_rate_and_connection_limits():
    with party(messages_a_second=1, pages_a_device=2, guest_pages=3) as (table, host):
        assert any("Slow down" in (host.ask(type="ping") or "") for _ in range(50))
        first = table.arrive()
        table.connect(first.cookies)
        with pytest.raises(InvalidStatus):
            table.connect(first.cookies)
        table.arrive()
        with pytest.raises(InvalidStatus):
            table.arrive()
        assert table.connect(host.cookies).latest["you"]["is_host"]


def test_a_page_that_stops_reading_is_dropped_and_holds_up_nobody():
    with party(unsent_messages=20, guest_pages=1) as (table, host):
        for _ in range(6):
            host.ask(type="add_seat", name="")
        address, cookie = urlsplit(table.url), cookies_from(table.invitation)["Cookie"]
        with socket.socket() as deaf:
            deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            deaf.connect((address.hostname, address.port))
            deaf.sendall(
                f"GET /table HTTP/1.1\r\nHost: {address.netloc}\r\nCookie: {cookie}\r\n"
                "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
            )
            assert b"101" in deaf.recv(20)
            with pytest.raises(InvalidStatus):
                table.arrive()
            for _ in range(2500):
                assert host.answer(type="bet", place=0, amount="5") is None
            assert table.arrive().scene["spots"]


def test_the_terminal_does_not_bet_a_guests_money():
    with open_game() as game:
        game.change(seating.sit, "Ann", Kind.GUEST)
    run("play", input="n\nx\ns\n")
    with open_game() as game:
        assert [seat.bet.owner for seat in game.table.last.seats] == ["Player"]
