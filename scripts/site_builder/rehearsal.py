"""A short game in Pyodide that touches every feature, to see which modules each worker loads."""

import json
import time
from base64 import b64encode
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from cutcard.learning.drills.catalog import DRILLS
from cutcard.session.publishing import QUIET_SECONDS
from cutcard.site.coach_worker import CoachWorker
from cutcard.site.host import SiteHost, describe_save


def as_from_javascript(content: bytes) -> Any:
    return SimpleNamespace(to_bytes=lambda: content)


class Rehearsal:
    def __init__(self, path: Path) -> None:
        self.host, self.coach, self.has_coach = SiteHost(path), CoachWorker(), False
        self.latest: dict[str, Any] = {}

    def ask(self, kind: str, /, **fields: object) -> Any:
        self.host.receive(json.dumps({"type": kind, **fields}))
        while True:
            events, jobs, _ = self.host.turn()
            self.latest |= {each["type"]: each for each in map(json.loads, events)}
            if jobs:
                self.coach.take(as_from_javascript(jobs))
            if not (self.has_coach and self.coach.is_busy):
                return self.latest.pop("reply", {}).get("result")
            while not (report := self.coach.step()):
                pass
            self.host.take_report(as_from_javascript(report))

    def play_a_round(self) -> None:
        self.ask("ping")
        self.ask("deal", version=self.latest["table"]["version"])
        while (table := self.latest["table"])["is_my_turn"]:
            move = "decline" if table["moves"]["stand"]["refusal"] else "stand"
            place = next(s["place"] for s in table["scene"]["spots"] if s["kind"] == "local")
            self.ask("act", version=table["version"], place=place, action=move)
            if self.latest["table"] is table:
                raise RuntimeError(f"the move to {move} was refused")

    def use_the_table(self) -> None:
        self.ask("bet", place=0, amount="€12,50")
        self.ask("rules", rules="a misspelt presett")
        self.ask("edit_plan", key="ramp", typed="0:1, 2:2x4")
        self.ask("edit_plan", key="indices", typed="i18")
        self.ask("edit_plan", key="penetration", typed="70")
        self.ask("practise")
        for name in ("pairs", "21+3", "ladies"):
            self.ask("offer", name=name, paytable="")
            self.ask(
                "side_bet",
                place=self.latest["table"]["scene"]["spots"][0]["place"],
                name=name,
                amount="1",
            )
        self.ask("prefer", coach="review", count_system="zen", count_checks=True)
        self.play_a_round()
        for drill in DRILLS:
            if "id" in (question := self.ask("question", drill=drill) or {}):
                self.ask("answer", drill=drill, question=question["id"], answer="1", seconds=1)
        time.sleep(QUIET_SECONDS)  # after which the round is graded
        for query in ("chart", "course", "report", "plan", "draft", "figures", "side_odds"):
            self.ask(query)
        self.ask("replay", round=1)
        self.ask("export", after=0)
        describe_save(as_from_javascript(self.host.export()))
        self.host.load_file(as_from_javascript(self.host.export()))
        self.ask("start_afresh", version=self.latest["table"]["version"] + 1)

    def take_the_course(self) -> None:
        for step in self.ask("course")["steps"]:
            self.ask("lesson", step=step["name"])
        for kind in ("first-hands", "soft", "casino-test"):
            self.ask("readiness", kind=kind), self.ask("start_practice", kind=kind)
            if "practice" not in self.latest["table"]:
                raise RuntimeError(f"{kind} did not start")
            self.play_a_round(), self.ask("stop_practice")

    def load_plans(self) -> None:
        for text in ('unit = "€5"\nindices = ["16,T,0,s,h"]', "rulez = 2026-01-01"):
            for encoding in ("utf-8", "utf-16", "utf-16-le", "cp1252"):
                self.ask(
                    "load_plan", name="plan", content=b64encode(text.encode(encoding)).decode()
                )

    def use_the_coach(self) -> None:
        from cutcard.analysis import indexing, sampled_shoes

        self.has_coach = True
        sampled_shoes.DRAWS, indexing.SHOES_VALUED = 10, 2  # rough indices load the same modules
        for rules in ("1D OBO 21WINS LS FREE", "spanish-21 2D"):
            self.ask("rules", rules=rules), self.ask("edit_plan", key="rules", typed=rules)
            self.use_the_table()
            while (figures := self.ask("figures")) and figures["again"] == "now":
                pass
            self.ask("pin"), self.take_the_course()
            asked = self.ask("hint"), self.ask("figures"), self.ask("trip", system="paroli")
            if not all(asked):
                raise RuntimeError("the coach gave no hint, figures or trip")
