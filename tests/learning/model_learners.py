"""Learners who go through the course by script, over a session, each with known habits."""

from dataclasses import replace
from functools import cached_property
from random import Random

from cutcard import Action, Rules, analyze, view
from cutcard.engine.count import HI_LO, CountSystem, count
from cutcard.engine.hands import Hand
from cutcard.engine.money import money
from cutcard.learning.course.steps import TEST, terms_of
from cutcard.learning.drills.drill import make_question
from cutcard.planning.bets import advise_bet
from cutcard.session.waiting import chart_job
from cutcard.strategy.chart import Chart
from cutcard.strategy.ramp import parse_ramp
from cutcard.strategy.true_count import Counting


class Perfect:
    """It plays by `own_plan`, and answers the drills as that plan would."""

    calls_payouts = True

    def __init__(self, table):
        self.table, self.page, self.game, self.rng = table, table.host, table.game, Random(1)
        self.done = []  # each activity that the course sent it to

    def own_plan(self, plan):
        return plan

    def asked(self, **message):
        while True:
            assert (error := self.page.ask(**message)) is None, error
            if "waiting" not in (result := self.page.result or {}):
                return result
            self.table.session.do_long_jobs()

    @property
    def course(self):
        return self.asked(type="course")

    @property
    def passed(self):
        return [step["name"] for step in self.course["steps"] if step["passed"]]

    def progress(self, step):
        return next(each["progress"] for each in self.course["steps"] if each["name"] == step)

    def follow_the_course(self, most):
        """Does so many things that the button says: a question, or a go at the practice table."""
        next = self.course["next"]
        for _ in range(most):
            self.done.append(next)
            if next["drill"]:
                next = self.answer(next["drill"], next["hand"])["next"]
            else:
                self.play(next["practice"])
                if TEST.name in self.passed:
                    return
                next = self.course["next"]

    def question(self, drill, hand=""):
        id = self.asked(type="question", drill=drill, hand=hand)["id"]
        plan = self.game.learner("Player").plan_for(drill)
        basics = self.table.session.state.result_of(chart_job(plan.rules))
        return id, make_question(drill, plan, tuple(id["item"]), id["seed"], basics)

    def answer(self, drill, hand="", seconds=2.0):
        id, question = self.question(drill, hand)
        typed = str(self.answer_to(question))
        return self.asked(type="answer", drill=drill, question=id, answer=typed, seconds=seconds)

    def answer_to(self, question):
        return question.answer

    def play(self, kind):
        self.start(kind)
        while not self.game.practice.is_over:
            self.take_a_turn()
        self.asked(type="stop_practice")

    def start(self, kind):
        self.asked(type="readiness", kind=kind)
        self.asked(type="start_practice", kind=kind, hands=self.course["weakest"])

    def take_a_turn(self):
        practice = self.game.practice
        table, log, plan = practice.table, practice.log, self.own_plan(practice.plan)
        place = table.places_at("")[0].id
        if table.play:
            self.do(
                "act", place=table.place_to_act.id, action=self.move(plan, view(table.play.round))
            )
        elif log and log.owed and self.calls_payouts:
            self.do("call_payout")
        elif log and log.count_asked is not None:
            seen = table.shoe.seen or (
                table.last.seen + table.last.cards if table.last else self.left
            )
            self.do("count_check", answer=str(self.count(plan, seen)), seconds=1.0)
        elif log and (advice := advise_bet(table, plan, table.players_at("")[0])).leaves:
            self.left = table.shoe.seen
            self.do("fresh_shoe")
        elif log and (hands := advice.bet.hands) and hands != len(table.places_at("")):
            self.asked(type="hands", place=place, more=hands > len(table.places_at("")))
        else:
            if log and hands:
                self.asked(type="bet", place=place, amount=money(self.bet(plan, table.shoe.seen)))
            self.do("deal", sits_out=bool(log and not hands))

    def do(self, kind, **fields):
        return self.asked(type=kind, version=self.game.practice.table.version, **fields)

    def move(self, plan, seen):
        at = plan.count_of(seen.shoe.seen, plan.rules)
        return plan.ruling(at, seen.hand, seen.dealer.cards[0], seen.legal).move

    def count(self, plan, seen):
        return count(seen, plan.rules, plan.counting.system).running

    def bet(self, plan, seen):
        return plan.bet_at(plan.count_of(seen, plan.rules)).cents

    def logs(self, most=5):
        terms = terms_of(TEST, self.game.learner("Player"))
        return [test.log for test in self.game.save.course.tests("Player", terms, most)]


class Guesser(Perfect):
    """It gives the likeliest number, which is 0."""

    calls_payouts = False

    def answer_to(self, question):
        choices = [*question.choices, *question.numbers]
        return self.rng.choice(choices) if choices else 10 if question.drill == "bets" else 0

    def move(self, plan, seen):
        return self.rng.choice(seen.legal)

    def count(self, plan, seen):
        return 0

    def bet(self, plan, seen):
        return self.rng.choice([1000, 2000, 4000])


class WrongCell(Perfect):
    """It stands on hard 14 against a ten."""

    row, upcard, code, made = "H14", "T", "S", Action.STAND

    @cached_property
    def chart(self):
        rows = dict(analyze(Rules()).chart.rows)
        cells = dict(zip("23456789TA", rows[self.row], strict=True)) | {self.upcard: self.code}
        return Chart(rows | {self.row: tuple(cells.values())})

    def own_plan(self, plan):
        return replace(plan, chart=self.chart)

    def answer_to(self, question):
        is_its_hand = question.item == f"{self.row} {self.upcard}"
        return self.made if is_its_hand and not Hand(question.hand).is_pair else question.answer


class HitsElevenAgainstSix(WrongCell):
    row, upcard, code, made = "H11", "6", "H", Action.HIT


class _Overlooking(CountSystem):
    """It is divided to a true count, although it does not balance."""

    imbalance = 0


class Drifting(Perfect):
    """It overlooks the 2s, so its count sinks through each shoe."""

    def own_plan(self, plan):
        tags = (-1, 0, *HI_LO.tags[2:])
        return replace(plan, counting=Counting(_Overlooking("drifting", tags, end=-24)))


class Timid(Perfect):
    """It never bets over $40."""

    def own_plan(self, plan):
        return replace(plan, ramp=parse_ramp("0:$10,1:$20,2:$40"))


class Trusting(Perfect):
    calls_payouts = False


class Fumbling(Perfect):
    move = Guesser.move
