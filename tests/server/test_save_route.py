import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

from cutcard.folders import save_path
from cutcard.session.update import LOADED
from cutcard.session.visitor_json import invitation_links
from tests.server.harness import (
    SHARED,
    Visitor,
    cookies_from,
    get,
    on_loopback,
    server_process,
    serving,
)
from tests.site.hosting import practice_save


def test_only_the_host_downloads_or_loads_and_guests_are_told():
    other = practice_save(players=["Zoe"])
    with serving(public_url=SHARED) as table:
        url, host = table.url + "cutcard.db", cookies_from(table.link)
        guest = cookies_from(on_loopback(invitation_links(table.host.state)[0], table.url))
        for headers in ({}, guest, host | {"Origin": "http://127.0.0.1:1"}):
            assert get(url, **headers).status == get(url, "PUT", other, **headers).status == 403
        assert get(url, "PUT", **host, **{"Content-Length": "200000001"}).status == 413
        assert get(url, "PUT", b"junk", **host).status == 422
        assert "Zoe" not in table.game.table.players

        with Visitor(table.url, guest) as page:
            page.ask(type="join", name="Gail")
            assert get(url, "PUT", other, **host).status == 200
            assert page.look()["presence"] == "watching"
            assert page.latest["notice"]["words"] == LOADED
        assert list(table.game.table.players) == ["Zoe"]
        assert get(url, **host).text.startswith("SQLite format 3")


def test_a_load_is_refused_while_the_save_is_being_read_and_the_table_goes_on(home):
    other = practice_save(players=["Zoe"])
    with (
        ThreadPoolExecutor() as pool,
        server_process("--port", 0) as (_, url),
        Visitor(url) as page,
    ):
        with closing(sqlite3.connect(save_path())) as reader:
            reader.executescript("BEGIN; SELECT * FROM game")
            loading, answers = pool.submit(get, url + "cutcard.db", "PUT", other), 0
            while not wait([loading], timeout=0.1).done:
                answers += page.ask(type="ping") is None
        assert loading.result().status == 422 and "Another program" in loading.result().text
        assert answers > 1 and page.answer(type="deal") is None
        assert not [*home.glob("cutcard-*")]
        assert get(url + "cutcard.db", "PUT", other).status == 200
