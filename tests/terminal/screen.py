"""Drive a Textual app by keys, and read what it shows."""

import asyncio
import html
import re

from cutcard.session.waiting import has_warmed_up
from cutcard.table.preferences import Speed
from cutcard.terminal.app import TableApp
from cutcard.terminal.host import TerminalHost


def text_on(app):
    pieces = re.findall(r'<text[^>]* y="([\d.]+)"[^>]*>([^<]*)</text>', app.export_screenshot())
    lines = {}
    for y, piece in pieces[1:]:
        lines[y] = lines.get(y, "") + html.unescape(piece).replace("\xa0", " ")
    return "\n".join(lines.values())


def screens(game, *presses, size=(80, 24), speed=Speed.INSTANT, coached=False):
    """What the table shows after each string of keys."""

    async def drive():
        app, shown = TableApp(host), []
        async with app.run_test(size=size) as pilot:
            for keys in presses:
                for key in keys.split():
                    await pilot.press(
                        *key.split("+"), "f12"
                    )  # another key between, so none counts as held
                await pilot.pause()
                shown.append(text_on(app))
        return shown

    game.prefer(speed=speed)
    with TerminalHost(game.save, game.host.game) as host:
        host.wait_until(lambda: not coached or has_warmed_up(host.state))
        shown = asyncio.run(drive())
    game.edit(lambda _: host.game)
    return shown
