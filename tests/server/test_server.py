import json
import signal
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cutcard.server.address import listen
from tests.server.harness import SHARED, Visitor, cookies_from, get, server_process, serving
from tests.support import assert_refused, run, with_signals


def test_a_stale_action_is_refused():
    with serving("2 9 2 9 2") as table, Visitor(table.url) as page:
        page.answer(type="deal")
        hit = {"type": "act", "place": 0, "action": "hit", "version": page.version}
        assert page.ask(**hit) is None
        assert "moved on" in page.ask(**hit)
        assert len(table.game.table.play.moves) == 1


def test_nothing_sent_depends_on_the_hole_card_or_the_shoe():
    sent = []
    for seed, hole in enumerate(["5D", "9C"]):
        with serving(f"KS KH 6S {hole}", seed=seed) as table, Visitor(table.url) as page:
            page.answer(type="deal")
            sent.append(page.latest)
    assert sent[0] == sent[1]
    assert sent[0]["table"]["scene"]["dealer"] == {"cards": ["KH", None], "value": ""}


BAD_MESSAGES = [
    "",
    "{",
    "[]",
    "[" * 5000,
    b"\xff\x00",
    '{"type": "cheat"}',
    '{"type": "deal"}',
    '{"type": "deal", "version": false}',
    '{"type": "bet", "place": 0, "amount": true}',
    '{"type": "bet", "place": 9, "amount": "5"}',
    '{"type": "act", "version": 0, "place": 0, "action": "hit"}',
    '{"type": "leave", "place": 0}',
    '{"type": "add_seat", "name": "\\ud800"}',
    '{"type": "prefer", "bet_step": "0"}',
    '{"type": "prefer", "countdown_pace": "9"}',
    '{"type": "ping", "more": 1}',
    '{"type": "step", "place": true, "up": true}',
    json.dumps({"type": "rules", "rules": "H17" + " " * 16_000}),
]


def test_a_bad_message_gets_an_error_and_harms_nothing():
    with serving() as table, Visitor(table.url) as page:
        before = table.game.table
        assert all([page.send(text) for text in BAD_MESSAGES])  # noqa: C419
        with Visitor(table.url) as flooder, pytest.raises(ConnectionClosed, match=r"1009|no close"):
            flooder.send("x" * 2_000_000)
        assert table.game.table == before
        assert page.answer(type="deal") is None


def test_other_origins_and_hosts_are_refused():
    with serving() as table:
        assert get(table.url).status == get(table.url, Host="localhost:1").status == 200
        for headers in ({"Host": "evil.test"}, {"Host": "10.0.0.1"}, {"Origin": "null"}):
            assert get(table.url, **headers).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            Visitor(table.url, origin="http://evil.test")


def test_a_shared_table_gives_nothing_without_its_secret():
    with serving(public_url=SHARED) as table:
        for path in ("", "main.js", "?key=wrong", "?key=%F0%9F%82%A1"):
            refusal = get(table.url + path)
            assert refusal.status == 403 and "Cutcard" not in refusal.text
        with pytest.raises(InvalidStatus, match="403"):
            Visitor(table.url)
        with Visitor(table.url, cookies_from(table.link)) as phone:
            assert phone.answer(type="bet", place=0, amount="40") is None
        assert table.game.scene.spots[0].bet == 4000


@with_signals
def test_the_link_and_its_qr_code_outlast_a_restart():
    keys = []
    for more in ([], [], ["--new-link"]):
        with server_process("--port", 0, "--public-url", SHARED, *more) as (process, link):
            assert get(link).status == 303
            process.send_signal(signal.SIGINT)
            said = process.communicate()[0]
        keys.append(link.split("?")[1])
        assert process.returncode == 0 and f"{SHARED}/?{keys[-1]}" in said and "█" in said
    assert keys[0] == keys[1] != keys[2]


def test_a_taken_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_refused(run("--port", port, "--no-browser"), f"Port {port} is taken")
        monkeypatch.setattr("cutcard.server.address.USUAL_PORTS", range(port, port + 50))
        with listen("localhost", None) as (listener, address):
            assert listener.getsockname()[0] == "127.0.0.1" and not address.is_shared
            assert address.port > port


def test_the_coach_options_are_the_terminals():
    options = ["--coach", "Warn", "--learn", "indices", "--count", "zen", "--count-checks"]
    with server_process("--port", 0, *options) as (_, url), Visitor(url) as page:
        wanted = {
            "coach": "warn",
            "standard": "indices",
            "count_system": "Zen",
            "count_checks": True,
        }
        assert wanted.items() <= page.latest["you"]["preferences"].items()


def test_the_terminal_resumes_the_browsers_hand():
    with server_process("--port", 0, "--rules", "simple") as (_, url), Visitor(url) as page:
        assert url.startswith("http://127.0.0.1:")
        while page.scene["stage"] != "player":
            page.answer(type="deal")
    assert page.latest["table"]["prompt"] in run("play").stdout


def test_an_older_page_is_told_to_reload_and_changes_nothing():
    with (
        serving() as table,
        connect(
            f"ws{table.url.removeprefix('http')}table", origin=table.url[:-1], proxy=None
        ) as old,
    ):
        old.send(json.dumps({"type": "deal", "id": 1, "version": table.game.table.version}))
        assert json.loads(old.recv(10)) == {"is_outdated": True}
        assert table.game.table.play is table.game.table.last is None
