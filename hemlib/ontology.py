"""An ontology: the DAG of its live terms, their names, and the old ids that lead to them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from hemlib.arrays import Indices, Sparse, indicator
from hemlib.dag import Dag


@dataclass(repr=False, eq=False)
class Ontology:
    """`names` and `namespaces` follow `dag.terms`. Every obsolete id is a key of `replaced_by`."""

    dag: Dag
    names: list[str]
    namespaces: list[str]
    alt_ids: dict[str, str] = field(default_factory=dict)
    replaced_by: dict[str, list[str]] = field(default_factory=dict)
    release: str = ""

    def __repr__(self) -> str:
        return f"<Ontology {self.release or 'without a release'}: {len(self.dag):,} terms>"

    def resolve(self, term: str, *, follow_replaced_by: bool = True) -> list[int]:
        """The positions of the live terms that an id stands for: one as a rule, none if it is unknown."""
        live, seen, pending = [], set(), [self.spelling(term)]
        while pending:
            current = pending.pop(0)
            if current in seen:
                continue
            seen.add(current)
            if current in self.dag.position:
                live.append(self.dag.position[current])
            elif follow_replaced_by and self.replaced_by.get(current):
                pending += self.replaced_by[current]
            elif current in self.alt_ids:
                pending.append(self.alt_ids[current])
        return live

    def resolve_all(self, terms: Sequence[str], *, follow_replaced_by: bool = True) -> Sparse:
        """A matrix that is true at (index in `terms`, live term)."""
        pairs = [
            (index, live)
            for index, term in enumerate(terms)
            for live in self.resolve(term, follow_replaced_by=follow_replaced_by)
        ]
        rows, columns = np.array(pairs, dtype=np.int32).reshape(-1, 2).T
        return indicator(rows, columns, (len(terms), len(self.dag)))

    def knows(self, term: str) -> bool:
        """Whether the id is in the file, live or not."""
        return self._has(self.spelling(term))

    def spelling(self, term: str) -> str:
        """The ontology's own spelling of an id such as go:0005515, GO_0005515 or R's GO.0005515."""
        return term if self._has(term) else self._by_loose_spelling.get(_loosen(term), term)

    def terms_in(self, namespace: str) -> Indices:
        return np.flatnonzero([name == namespace for name in self.namespaces])

    def _has(self, term: str) -> bool:
        return term in self.dag.position or term in self.alt_ids or term in self.replaced_by

    @cached_property
    def _by_loose_spelling(self) -> dict[str, str]:
        spellings: dict[str, str] = {}
        for term in {*self.dag.terms, *self.alt_ids, *self.replaced_by}:
            loose = _loosen(term)
            spellings[loose] = "" if loose in spellings else term
        return {loose: term for loose, term in spellings.items() if term}


_PREFIX_SEPARATOR = re.compile(r"(?<=[A-Z])[._](?=\d+$)")


def _loosen(term: str) -> str:
    return _PREFIX_SEPARATOR.sub(":", term.strip().upper())
