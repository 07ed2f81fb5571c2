"""What is kept for each screen, beside the table."""

import json
from typing import NamedTuple

from cutcard.planning.drafts import Draft
from cutcard.store.codec import parsed, read_plan, structured, typed, write_plan
from cutcard.store.database import Database
from cutcard.store.faults import BadValueError
from cutcard.strategy.plan import Plan
from cutcard.table.preferences import CHOICES, Preferences


class Profile(NamedTuple):
    preferences: Preferences = Preferences()
    plan: Plan | None = None  # that it is practising
    draft: Draft | None = None  # on its Plan page, once that has been edited
    absence: str = ""  # what the table did for it while it was away
    was_offered_the_course: bool = False


def read_profiles(database: Database) -> dict[str, Profile]:
    rows = database.run("SELECT screen, preferences FROM preferences")
    return {screen: _read_profile(text) for screen, text in rows}


def write_profile(database: Database, screen: str, profile: Profile) -> None:
    preferences, plan, draft, absence, was_offered = profile
    plans = {
        "plan": plan and write_plan(plan),
        "draft": draft
        and [each and write_plan(each) for each in (draft.plan, draft.replaced, *draft.pinned)],
    }
    text = json.dumps(vars(preferences) | plans | {"absence": absence, "offered": was_offered})
    database.insert("preferences", verb="REPLACE", screen=screen, preferences=text)


def _read_profile(text: object) -> Profile:
    stored = parsed(text, dict)
    preferences = structured(Preferences, stored)
    if any(getattr(preferences, name) not in choices for name, choices in CHOICES.items()):
        raise BadValueError("a preference")
    drafts = [*map(_plan_in, typed(stored.get("draft") or [], list))]
    plan, replaced, *pinned = *drafts, None, None
    draft = Draft(plan, (*filter(None, pinned),), replaced) if plan else None
    absence, was_offered = typed(stored.get("absence", ""), str), bool(stored.get("offered"))
    return Profile(preferences, _plan_in(stored.get("plan")), draft, absence, was_offered)


def _plan_in(text: object) -> Plan | None:
    return read_plan(typed(text, str)) if text else None
