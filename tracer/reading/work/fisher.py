"""The lines of work on Fisher's method, where a sample goes by its number in the order or by its label."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from tracer.core import work
from tracer.core.errors import InputError
from tracer.core.messages import msg
from tracer.core.work import ClusterName, Line
from tracer.reading.work.names import Names
from tracer.reading.work.statements import GROUPS, Place, Rule, Statements, keyword, read_groups
from tracer.reading.work.values import EQUALS, is_blank, last_side, read_value

_PAIR = r" *\(\s*([^,;]+?)\s*[,;]\s*([^,;]+?)\s*\)"
_CUT = keyword(r"cut|ci[eę]cie|podzia[lł]|j\*?", "分割点|分点|切点|分割")


class FisherStatements(Statements):
    """`order` holds the items as they are partitioned. With `by_label`, a label wins over a sample's number."""

    example = "L(5,3) = 0.02 cut 5"
    opening = r"[dl] *[(\[]"

    def __init__(self, names: Names, order: Sequence[int], by_label: bool) -> None:
        super().__init__(names)
        self._order, self._by_label = list(order), by_label
        self.saw_numbered_label = False

    def rules(self) -> Sequence[Rule]:
        return (
            (rf"d{_PAIR}\s*{EQUALS}(.*)", self._diameter),
            (rf"l(?: *[\[(] *[pb])?{_PAIR} *[\])]?\s*{EQUALS}?(.*)", self._loss),
            (GROUPS, self._classes),
        )

    def _sample(self, text: str) -> int:
        text = text.strip()
        numbered = re.fullmatch("[0-9]{1,9}", text) and 1 <= int(text) <= len(self._order)
        if numbered and not (self._by_label and self.names.find(text) is not None):
            return int(text)
        self.saw_numbered_label |= text.isdecimal()
        return self._order.index(self.names.item(text)) + 1

    def _diameter(self, place: Place, first: str, last: str, value: str) -> Iterator[Line]:
        if not is_blank(last_side(value)):
            i, j = sorted((self._sample(first), self._sample(last)))
            yield work.DiameterLine(*place, i, j, read_value(value))

    def _loss(self, place: Place, samples: str, classes: str, text: str) -> Iterator[Line]:
        parts = re.fullmatch(rf"(.*?)[\s,;(]*{_CUT}\s*(?:at\b|[=:])?(.*?)[).]?", text, re.IGNORECASE)
        parts = parts or re.fullmatch(r"(.*[0-9)])\s*[\[(]\s*([^\s()+*/]+)\s*[\])]", text)
        value, cut = (parts[1], parts[2]) if parts else (text, "")
        written = None if is_blank(last_side(value)) else read_value(value)
        if written is None and is_blank(cut):
            return
        m = self._sample(samples)
        if not re.fullmatch("[0-9]{1,9}", classes) or not 1 <= int(classes) <= m:
            raise InputError(msg("In L(m, k), the number of classes k must be from 1 to m."))
        yield work.LossLine(*place, m, int(classes), written, None if is_blank(cut) else self._sample(cut))

    def _classes(self, place: Place, text: str) -> Iterator[Line]:
        """Labels come first, unless only the samples' numbers make the classes runs of the whole series."""
        by_number: tuple[ClusterName, ...] = ()
        with suppress(InputError):
            numbered = read_groups(text, Names([str(i) for i in range(1, len(self._order) + 1)]).members)
            by_number = tuple(replace(g, items=frozenset(self._order[i] for i in g.items)) for g in numbered)
        try:
            groups = read_groups(text, self.names.members)
        except InputError:
            if not by_number:
                raise
            groups = by_number
        if groups:
            yield work.GroupsLine(*place, by_number if self._are_runs(by_number) > self._are_runs(groups) else groups)

    def _are_runs(self, groups: Sequence[ClusterName]) -> bool:
        runs = sorted(sorted(map(self._order.index, group.items)) for group in groups)
        return [sample for run in runs for sample in run] == list(range(len(self._order)))
