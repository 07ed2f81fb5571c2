"""The computed indices that a game has, and those that it is waiting for."""

from dataclasses import replace
from functools import lru_cache
from typing import Protocol

from cutcard.engine.rules import Rules
from cutcard.strategy.index_table import TABLES_KEPT, IndexKey, IndexTable
from cutcard.strategy.plan import Plan


class IndexKeeper(Protocol):
    def read_indices(self, subject: IndexKey) -> IndexTable | None: ...

    def write_indices(self, subject: IndexKey, table: IndexTable) -> None: ...


class IndexShelf:
    def __init__(self, keeper: IndexKeeper) -> None:
        self._keeper, self._latest = keeper, dict[IndexKey, IndexTable]()
        self._tables = lru_cache(maxsize=TABLES_KEPT)(keeper.read_indices)
        self._listed = lru_cache(maxsize=16)(self._list)

    def table(self, subject: IndexKey) -> IndexTable | None:
        return self._latest.get(subject) or self._tables(subject)

    def add(self, subject: IndexKey, table: IndexTable) -> None:
        # Kept here first, or with a full disk they would be worked out over and over.
        self._latest = dict([*self._latest.items(), (subject, table)][-TABLES_KEPT:])
        self._keeper.write_indices(subject, table)
        self._tables.cache_clear()

    def listed(self, plan: Plan, rules: Rules) -> Plan:
        """With the computed indices that it asks for, if they are here."""
        if plan.top and self.table(subject := IndexKey(rules, plan.counting)):
            return self._listed(plan, subject)
        return plan

    def _list(self, plan: Plan, subject: IndexKey) -> Plan:
        table = self.table(subject)
        assert table, "it is here"
        return replace(plan.with_indices_from(table), rules=subject.rules)
