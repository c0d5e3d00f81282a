"""One typed line of work, in English, Polish or Chinese."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

from tracer.core import work
from tracer.core.errors import InputError, quote
from tracer.core.messages import msg
from tracer.core.work import ClusterName, Line
from tracer.reading.work.names import Names, split_outside_brackets
from tracer.reading.work.values import EQUALS, is_blank, last_side, read_coordinates, read_value

# The line's number and text, which every Line starts with.
Place: TypeAlias = tuple[int, str]
Rule: TypeAlias = tuple[str, Callable[..., Iterator[Line]]]


def keyword(latin: str, chinese: str) -> str:
    """Chinese needs no space around a word."""
    return rf"(?:(?<![^\W\d_])(?:{latin})(?![^\W\d_])|{chinese})"


GROUPS = (
    r"(?:final +)?"
    + keyword(
        "classes|clusters|groups|partition|klasy|skupienia|grupy|podzia[lł]", "最优分割|分类|分组|分割|聚类|类别|类"
    )
    + r"\s*[:=]?(.*)"
)
_DISTANCE = rf"d *(²|\^ *2|\*\*2|2)?_? *[(\[](.*?)[)\]] *(²|\^ *2)?\s*(?:{EQUALS}|:)(.*)"
_SUBSCRIPTED = rf"(d)(²|\^2)?(_[^\s=≈]+(?:, ?[^\s=≈]+)?|[0-9]{{2}}|\([^()]+\)[^\s=≈²^:]+?)(²|\^2)?\s*{EQUALS}(.*)"
_MERGE = keyword("merged?|join|po[lł][aą]cz(?:enie|ono)?|[lł][aą]cz(?:ymy)?|scal", "合并")
_HEIGHT = keyword(
    "height|level|distance|poziom(?:ie)?|wysoko[sś](?:[cć]|ci)|odleg[lł]o[sś](?:[cć]|ci)", "(?:高度|距离|水平)[为是]?"
)
_AT = rf"(?:{keyword('at|na|przy|w', '于|在')}\s*{_HEIGHT}?|{_HEIGHT}|[@:]|{EQUALS})"
_GAP = r"(?:[,;|<>≤≥⇒→]|[-=]>|\s(?:and|so|i|więc)\s)\s*|(?<!\s)\s+"
_AND = ("and", "with", "i", "z", "oraz")
_CENTER = keyword("cent(?:er|re|roid)|mean|[sś]rodek|centrum", "类中心|中心|质心|重心")
_CENTER_SYMBOL = rf"[cmμ]_?(?=[0-9]+ *{EQUALS})"
_MOVE = keyword("move|assign|przenie[sś]|przesu[nń]|przypisz", "移动|分配|将|把|移")
_TO = rf"(?:{keyword('to|into|do', '移动到|移到|移至|移入|归入|到|至')}|->|→)"
_MOVES = r"(\S+?)\s*(?:->|→|(?:moves|goes) to|joins|(?:przechodzi|trafia) do|移到|移至|移入|归入)(.*)"
_STAY = keyword("stays?|keep|(?:po)?zostaje|zostaw", "不动|不变|保持|保留|留")
_PASS = keyword("pass|iteration|round|przebieg|iteracja|przej[sś]cie", "轮次|迭代|第|轮|遍")
# A bullet or a step's number, and the Polish "obiekt" before a label.
_LEAD_IN = (
    r"^(?:[-•*]\s+|(?:(?:step|krok) *[0-9]{1,4}[.):]\s+|第 *[0-9]{1,4} *步[:,] *)(?=\S)|[0-9]{1,4}[.):]\s+(?=[^\W\d]))?"
    r"(?:obiekt\s+(?=\S+\s+(?:zostaje|przechodzi|trafia)))?"
)


def read_groups(text: str, name: Callable[[str], ClusterName]) -> tuple[ClusterName, ...]:
    """Groups are parted by |, or each stands in its own brackets, or each is one word, as in 1, 2-7, 8-11."""
    parts = re.split("[|;/]" if "|" not in text else r"\|", text.rstrip(". "))
    if len(parts) == 1 and re.search(r"[)}\]].*\S|\S.*[({\[]", text.strip()):
        parts = split_outside_brackets(re.sub(r"([)}\]])(?=[({\[])", r"\1 ", text), ", \t")
    elif len(parts) == 1 and not re.search(r"[({\[]", text):
        words = split_outside_brackets(re.sub(r"\s*([-+∪~…]|\.{2,})\s*", r"\1", parts[0]), ", \t")
        with suppress(InputError):
            groups = tuple(name(word) for word in words if not is_blank(word))
            if any(len(group.items) > 1 or group.numbers for group in groups):
                return groups
    return tuple(name(part) for part in parts if not is_blank(part))


class Statements:
    """Each rule is a pattern and what to make of its groups. An unfilled line makes nothing."""

    example = ""
    # How a statement begins that may share its line with others.
    opening = r"d *(?:²|\^ *2|2)?[_(\[]"

    def __init__(self, names: Names) -> None:
        self.names = names

    def rules(self) -> Sequence[Rule]:
        raise NotImplementedError

    def read(self, place: Place, text: str) -> list[Line] | None:
        """None if the text is no statement. It may hold several."""
        text = re.sub(_LEAD_IN, "", text.removesuffix("。"), flags=re.IGNORECASE)
        lines: list[Line] = []
        start = 0
        for gap in re.finditer(rf"(?:{_GAP})(?=({self.opening}))", text, re.IGNORECASE):
            statement, rest = text[start : gap.start()].strip(), text[gap.end() :]
            if gap[0] == " " and self._multiplies(statement, gap[1], rest):
                continue
            if (read := self._finished(place[0], statement)) is not None:
                lines, start = lines + read, gap.end()
        last = self._statement((place[0], self.names.unmasked(text[start:])), text[start:]) if start else None
        return self._statement(place, text) if last is None else lines + last

    def _multiplies(self, before: str, opening: str, rest: str) -> bool:
        """Whether a single space is that of 1/2 d(A,C) + 1/2 d(B,C), and parts no statements."""
        return len(split_outside_brackets(re.split(f"{EQUALS}|->", rest, maxsplit=1)[0], "+-")) > 1

    def _finished(self, number: int, text: str) -> list[Line] | None:
        """The statement, if the text is one to its end."""
        if sum(map(text.count, "([{")) != sum(map(text.count, ")]}")) or re.search(rf"(?:{_AT}|[-+*/·])$", text):
            return None
        try:
            return self._statement((number, self.names.unmasked(text)), text) or ([] if text.endswith("_") else None)
        except InputError:
            # A last side with no bracket is no working, so the value after it must not be taken for its own.
            if re.search(rf"{EQUALS}\s*(?!min|max)[^\s(){{}}=≈]+$", text):
                raise
            return None

    def _statement(self, place: Place, text: str) -> list[Line] | None:
        for pattern, make in self.rules():
            if match := re.fullmatch(pattern, text, re.IGNORECASE):
                return list(make(place, *match.groups("")))
        return None

    def _two(self, text: str) -> tuple[str, str]:
        text = re.sub(r"\s*\+\s*", "+", text)
        # Johnson and Wichern write d(35)1.
        text = re.sub(r"(?<=\))(?=[\w(])|(?<=\w)(?=\()", " ", text)
        for separators in (";", ",", " \t"):
            if len(parts := split_outside_brackets(text, separators)) == 2 and not any(map(is_blank, parts)):
                return parts[0], parts[1]
        problem = msg("A distance needs two names, as in {example}.", example=self.example)
        raise InputError(problem)

    def _groups(self, place: Place, text: str) -> Iterator[Line]:
        if groups := read_groups(text, self.names.group):
            yield work.GroupsLine(*place, groups)


class TreeStatements(Statements):
    example = "d(A+B, C) = 5"
    opening = f"{Statements.opening}|{_MERGE}"

    def rules(self) -> Sequence[Rule]:
        return (
            (_SUBSCRIPTED, self._subscripted),
            (_DISTANCE, self._distance),
            (rf"{_MERGE}\s*:?(.*)", self._merge),
            (r"g_?[0-9]+ *= *(\{.*|\S+ *∪.*)", self._union),
            (keyword("heights?|wysoko[sś](?:[cć]|ci)|poziomy?", "高度") + r"\s*[:=]?(.*)", self._heights),
            (GROUPS, self._groups),
            (
                r"(?:step|krok|第)\s*[0-9]+\s*步?[:.]?|(?:matrix|macierz|(?:距离)?矩阵):?|d²?\^?\([0-9]+\) *[:=]?",
                _heading,
            ),
        )

    def _distance(self, place: Place, before: str, names: str, after: str, value: str) -> Iterator[Line]:
        if not is_blank(last_side(value)):
            first, second = map(self.names.cluster, self._two(names))
            yield work.DistanceLine(*place, first, second, read_value(value), bool(before or after))

    def _multiplies(self, before: str, opening: str, rest: str) -> bool:
        """So is that of d(A,B) = 1/2 d²(A,B) = 8."""
        return super()._multiplies(before, opening, rest) or not before.lower().startswith(opening.lower())

    def _subscripted(
        self, place: Place, letter: str, before: str, names: str, after: str, value: str
    ) -> Iterator[Line]:
        """d₁₂, D²_{3,5} or d_(35)1, as the books and the walkthroughs print them."""
        if self.names.scheme == "numbers" and letter == "D":
            # Polish books give D_pr the numbers from before the merge, so it could mean either of two cells.
            raise InputError(msg("A distance needs two names, as in {example}.", example="d(1, 2) = 5"))
        names = re.sub(r"^\{(.*)\}$|^\(([^()]*,[^()]*)\)$", r"\1\2", names.removeprefix("_"))
        names = ",".join(names) if len(names) == 2 else names
        if self.names.scheme == "g":
            names = re.sub(r"^([0-9]+), ?([0-9]+)$", r"G\1,G\2", names)
        return self._distance(place, before, names, after, value)

    def _union(self, place: Place, text: str) -> Iterator[Line]:
        """G6 = {G3, G5} names the cluster that results."""
        return self._merge(place, re.sub(r"\s*∪\s*", "+", text))

    def _merge(self, place: Place, text: str) -> Iterator[Line]:
        # A label may be spelled like the word before the height, so that word is looked for after the names.
        marks = (m for m in re.finditer(_AT, text, re.IGNORECASE) if not self._is_name(m, text))
        mark = next(marks, None)
        names, height = (text[: mark.start()], text[mark.end() :].lstrip(": ")) if mark else (text, "")
        words = split_outside_brackets(re.sub(r"\s*\+\s*", "+", re.sub(r"\)\(", ") (", names)), " \t,;&和与")
        inner = range(1, len(words) - 1)
        words = [
            word
            for at, word in enumerate(words)
            if not is_blank(word) and not (at in inner and word.lower() in _AND and word not in self.names.labels)
        ]
        parts = tuple(map(self.names.cluster, words))
        if len(parts) == 1 and len(parts[0].items) + len(parts[0].numbers) < 2:
            raise InputError(msg("A merge needs two clusters, as in “merge A B at 2”."))
        value = None if is_blank(last_side(height)) else read_value(height)
        if parts or value:
            yield work.MergeLine(*place, parts, value)

    def _is_name(self, mark: re.Match[str], text: str) -> bool:
        word = mark[0].strip()
        if mark.start() and text[mark.start() - 1].isalnum() and word in ("于", "在"):
            return self.names.find(text[: mark.end()].split()[-1]) is not None
        is_last = not re.search(_AT, text[mark.end() :], re.IGNORECASE)
        if word.isalpha() and (not is_last or is_blank(text[mark.end() :])):
            with suppress(InputError):
                return bool(self.names.cluster(word)) and (not is_last or word != word.lower())
        return False

    def _heights(self, place: Place, text: str) -> Iterator[Line]:
        values = re.split(r"[,;]?\s+|;", text.strip())
        if len(values) == 1 and (text.count(",") > 1 or "." in text):
            values = text.split(",")
        for value in [text] if re.search(EQUALS, text) else values:
            if not is_blank(value):
                yield work.MergeLine(*place, (), read_value(value))


class KMeansStatements(Statements):
    example = "d(B, 2) = 9"
    opening = rf"{Statements.opening}|{_CENTER}|{_CENTER_SYMBOL}|{_MOVE}|{_STAY}|[^\s,;]+?\s*(?:{_STAY}|->|→|moves to)"

    def __init__(self, names: Names, k: int, variables: int) -> None:
        super().__init__(names)
        self._k, self._variables = k, variables

    def rules(self) -> Sequence[Rule]:
        return (
            (_DISTANCE, self._distance),
            (rf"(?:{_CENTER}(?: +of +)?|{_CENTER_SYMBOL})(.*?)(?:{EQUALS}|:)(.*)", self._center),
            (rf"{_MOVE}\s*(\S.*?)(?:\s(?:from|ze?)\s.*?)?{_TO}(.*)", self._move),
            (rf"{_STAY}\s*(\S+)()", self._stay),
            (rf"(\S+?)\s*{_STAY}(?:\s*(?:in|w|在)(.*?))?[.。]?", self._stay),
            (rf"{_PASS}\s*([0-9_]{{0,9}})\s*(?:轮|遍|次迭代|次)?[:.]?", self._pass),
            (rf"(?:sse|wcss|ess|sum of squares|suma kwadrat[oó]w|(?:离差)?平方和)\s*(?:{EQUALS}|:)(.*)", self._sum),
            (r"(?:stop|done|end|koniec|停止|结束)[.。!]?", _heading),
            (GROUPS, self._groups),
            (_MOVES, self._move),
        )

    def _distance(self, place: Place, before: str, names: str, after: str, value: str) -> Iterator[Line]:
        if is_blank(last_side(value)):
            return
        item, cluster = self._two(names)
        if self.names.find(item) is None and self.names.find(cluster) is not None and not cluster.isdecimal():
            item, cluster = cluster, item
        between = self.names.item(item), self.names.numbered(cluster, self._k)
        yield work.CenterDistanceLine(*place, *between, read_value(value), bool(before or after))

    def _center(self, place: Place, cluster: str, value: str) -> Iterator[Line]:
        if not is_blank(last_side(value)):
            coordinates = read_coordinates(value, self._variables)
            yield work.CenterLine(*place, self.names.numbered(cluster, self._k), coordinates)

    def _move(self, place: Place, item: str, cluster: str) -> Iterator[Line]:
        if not is_blank(cluster):
            yield work.MoveLine(*place, self.names.item(item), self.names.numbered(cluster.rstrip("."), self._k))

    def _stay(self, place: Place, item: str, cluster: str) -> Iterator[Line]:
        yield work.MoveLine(*place, self.names.item(item), self.names.numbered(cluster, self._k) if cluster else None)

    def _pass(self, place: Place, number: str) -> Iterator[Line]:
        if number.isdecimal():
            if int(number) > work.MOST_PASSES:
                problem = msg(
                    "Work is checked up to pass {limit}, not {number}.", limit=work.MOST_PASSES, number=quote(number)
                )
                raise InputError(problem)
            yield work.PassLine(*place, int(number))

    def _sum(self, place: Place, value: str) -> Iterator[Line]:
        if not is_blank(last_side(value)):
            yield work.SumOfSquaresLine(*place, read_value(value))


def _heading(place: Place) -> Iterator[Line]:
    return iter(())
