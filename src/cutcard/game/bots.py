"""Bots. They see the same view as anyone else, and follow the chart."""

from cutcard.engine.actions import Action
from cutcard.engine.view import View

BOT_NAMES = tuple(f"Bot {number}" for number in range(1, 1000))


def bot_move(view: View) -> Action:
    from cutcard.analysis.analysis import off_the_top  # slow to load, and most games have no bots

    return off_the_top(view.rules).chart.move(view)
