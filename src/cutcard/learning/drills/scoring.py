"""Noting an answer in a player's record, and saying how they are doing."""

from cutcard.store.scores import Item, Score, Scores

LONGEST_SECONDS = 60  # so that a tea break does not spoil the average
MISSED, SLOW, RIGHT = 3, 1, -1  # what each adds to an item's trouble


def score_words(score: Score | None) -> str:
    if not (score and score.answers):
        return "Not tried yet"
    pace = f"{score.seconds / score.answers:.1f} s each"
    streaks = f"streak {score.streak}, best {score.best_streak}"
    return f"{score.right_answers} of {score.answers} right · {pace} · {streaks}"


def record_item(
    scores: Scores, player: str, item: Item, is_right: bool, is_slow: bool = False
) -> None:
    scores.add_trouble(player, *item, MISSED if not is_right else SLOW if is_slow else RIGHT)
    scores.schedule(player, *item, is_right)
