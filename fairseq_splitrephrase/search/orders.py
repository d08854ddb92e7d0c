"""The order of each target's segments that a decoder finds cheapest, or dearest.

A segment's cost depends on the segments before it, so this is no assignment problem: orders form
a tree of prefixes. Row i of the root scorer holds the source of target i.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, permutations
from typing import TypeVar

from .scorers import Scorer
from .targets import Order, Target

# The bounded search tries the next _BRANCHES unused segments after each prefix, and keeps
# _EFFORT / K^2 prefixes: every set of used segments up to K = 6, and one prefix from K = 19.
_BRANCHES = 8
_EFFORT = 720

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class _Prefix:
    target: int
    order: Order
    cost: float  # negated when the search is for the dearest order
    tokens: int
    row: int  # in the scorer that has read it


class OrderSearch:
    """`token_budget` caps the rows x length of a decoder pass, so memory never follows K!."""

    def __init__(
        self, root: Scorer, targets: Sequence[Target], token_budget: int, *, dearest: bool = False
    ) -> None:
        self._root, self._targets, self._budget = root, targets, token_budget
        self._sign = -1 if dearest else 1
        self._best = [(math.inf, target.given) for target in targets]

    def run(self, exact_limit: int) -> list[Order]:
        """Exact for targets of up to `exact_limit` segments, and bounded for the others."""
        sizes = {i: target.size for i, target in enumerate(self._targets) if target.size > 1}
        exact = [index for index, size in sizes.items() if size <= exact_limit]
        if self._root.cached:
            self._descend(self._root, self._empty_prefixes(exact))
        else:
            self.enumerate(exact)
        bounded = [index for index, size in sizes.items() if size > exact_limit]
        for group in self._chunks(bounded, self._widest_level):
            self._sweep(self._empty_prefixes(group))
        return [order for _, order in self._best]

    def enumerate(self, indices: Iterable[int]) -> list[Order]:
        """Decodes every order whole. Without a cache, this beats walking the tree."""
        by_length = sorted(indices, key=lambda index: self._targets[index].length)
        orders = ((i, order) for i in by_length for order in permutations(self._targets[i].given))
        for chunk in self._chunks(orders, lambda item: (1, self._targets[item[0]].length)):
            scorer = self._root.select([index for index, _ in chunk])
            costs = scorer.read([self._targets[index].whole(order) for index, order in chunk])
            for (index, order), cost in zip(chunk, costs, strict=True):
                self._best[index] = min(self._best[index], (self._sign * cost, order))
        return [order for _, order in self._best]

    def _descend(self, scorer: Scorer, prefixes: list[_Prefix]) -> None:
        """Branch and bound, depth first, on many prefixes at a time."""
        # Cost only grows along a prefix. The filter is lazy, so it sees the newest bounds.
        hopeful = (p for p in prefixes if self._sign < 0 or p.cost < self._best[p.target][0])
        for chunk in self._chunks(hopeful, self._children_shape):
            extended, children = self._expand(scorer, chunk, branches=None)
            children.sort(key=lambda child: child.cost / child.tokens)
            # One promising prefix of each target goes ahead, to give the others a bound.
            scouts: dict[int, _Prefix] = {}
            for child in children:
                if self._sign > 0 and self._best[child.target][0] == math.inf:
                    scouts.setdefault(child.target, child)
            self._descend(extended, list(scouts.values()))
            self._descend(extended, [c for c in children if c is not scouts.get(c.target)])

    def _sweep(self, prefixes: list[_Prefix]) -> None:
        """Level by level, keeping the cheapest prefix for each set of used segments."""
        scorer = self._root
        while prefixes:
            scorer, children = self._expand(scorer, prefixes, _BRANCHES)
            kept: dict[int, dict[frozenset[int], _Prefix]] = defaultdict(dict)
            for child in sorted(children, key=lambda child: child.cost / child.tokens):
                if len(kept[child.target]) < _width(self._targets[child.target].size):
                    kept[child.target].setdefault(frozenset(child.order), child)
            # The given order always stays in the race, so the result is never worse than it.
            prefixes = [
                child
                for child in children
                if kept[child.target].get(frozenset(child.order)) is child
                or child.order == tuple(range(len(child.order)))
            ]

    def _expand(
        self, scorer: Scorer, parents: list[_Prefix], branches: int | None
    ) -> tuple[Scorer, list[_Prefix]]:
        """Scores the parents' children in one pass. Returns those that are not yet whole orders."""
        pairs = [
            (parent, order)
            for parent in parents
            for order in islice(self._targets[parent.target].continuations(parent.order), branches)
        ]
        steps = [self._targets[parent.target].last_step(order) for parent, order in pairs]
        scorer = scorer.select([parent.row for parent, _ in pairs])
        children = []
        for row, cost in enumerate(scorer.read(steps)):
            parent, order = pairs[row]
            total = parent.cost + self._sign * cost
            if len(order) == self._targets[parent.target].size:
                self._best[parent.target] = min(self._best[parent.target], (total, order))
            else:
                tokens = parent.tokens + len(steps[row].inputs)
                children.append(_Prefix(parent.target, order, total, tokens, row))
        return scorer, children

    def _empty_prefixes(self, indices: Iterable[int]) -> list[_Prefix]:
        return [_Prefix(index, (), 0.0, 0, row=index) for index in indices]

    def _children_shape(self, prefix: _Prefix) -> tuple[int, int]:
        target = self._targets[prefix.target]
        return target.size - len(prefix.order), target.length

    def _widest_level(self, index: int) -> tuple[int, int]:
        size = self._targets[index].size
        rows = max(
            min(math.comb(size, used), _width(size)) * min(size - used, _BRANCHES)
            for used in range(size)
        )
        return rows, self._targets[index].length

    def _chunks(
        self, items: Iterable[_Item], shape: Callable[[_Item], tuple[int, int]]
    ) -> Iterator[list[_Item]]:
        """Runs of items whose rows, padded to one length, fit the budget. One item always fits."""
        chunk: list[_Item] = []
        rows = length = 0
        for item in items:
            more_rows, item_length = shape(item)
            if chunk and (rows + more_rows) * max(length, item_length) > self._budget:
                yield chunk
                chunk, rows, length = [], 0, 0
            chunk.append(item)
            rows, length = rows + more_rows, max(length, item_length)
        if chunk:
            yield chunk


def _width(size: int) -> int:
    return max(1, _EFFORT // size**2)
