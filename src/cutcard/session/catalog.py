"""What never changes: the choices in Settings, and the words in Help."""

from cutcard.engine.round import MOST_SEATS
from cutcard.engine.rulebook import RULEBOOK
from cutcard.engine.side_bets.offers import SIDE_GAMES, usual_offer
from cutcard.session.events import Json
from cutcard.session.table_json import offer_json
from cutcard.store.faults import LARGEST_SAVE, TOO_LARGE
from cutcard.table.guide import COUNTING, HOW_TO_PLAY
from cutcard.table.preferences import CHOICES, Speed
from cutcard.text.notation import PRESETS
from cutcard.text.rule_names import GAMES

LARGEST_PLAN = 24_000  # bytes, so that in base64 it fits in one message


def catalog() -> Json:
    return {
        "rules": [
            {
                "label": rule.label,
                "choices": [
                    [each.token, each.words]
                    for each in rule.choices
                    if rule.choice(each.value) is each
                ],
            }
            for rule in RULEBOOK
        ],
        "seconds_a_card": {speed: speed.seconds_a_card for speed in Speed},
        "presets": {name: preset.where for name, preset in PRESETS.items()},
        "games": [*GAMES.items()],
        "choices": {name: list(choices.items()) for name, choices in CHOICES.items()},
        "side_bets": [offer_json(usual_offer(game)) for game in SIDE_GAMES.values()],
        "largest_save": {"bytes": LARGEST_SAVE, "refusal": TOO_LARGE},
        "most_seats": MOST_SEATS,
        "how_to_play": HOW_TO_PLAY,
        "counting": COUNTING,
        "largest_plan": LARGEST_PLAN,
    }
