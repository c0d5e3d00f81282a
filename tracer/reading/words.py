"""The words by which parts of a table are known, in English, Polish and Chinese."""

import re

from tracer.core.numbers import PLAIN_CHARACTERS


def folded(text: str) -> str:
    return " ".join(text.translate(PLAIN_CHARACTERS).casefold().split())


class Words:
    """A pattern that a whole cell must match, whatever its case and spacing. `in` applies it."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __contains__(self, text: str) -> bool:
        return re.fullmatch(self.pattern, folded(text[:300])) is not None


_THING = (
    r"item|name|label|object|sample|point|case|subject|obs|observation|row|individual|specimen|unit|taxon|otu"
    r"|obiekt|nazwa|etykieta|pr[oó]bka|pr[oó]ba|punkt|obserwacja|jednostka"
)
_SERIAL = r"id|no|nr|lp|l\. ?p|num|number|numer|index|indeks|code|kod|identifier|identyfikator|#|№"
# Over a first column of numbers, these say that it holds labels.
IDENTIFIERS = Words(
    rf"({_THING}|(item|name|label|object|sample)s|obiekty|{_SERIAL}"
    rf"|({_THING})[ _.-]?({_SERIAL}|name)|\w+[ _.](id|no|nr)|(id|nr|numer)\.?[ _]\w+"
    r"|(student|customer|user|patient)id|unnamed: 0"
    r"|样品|样本|对象|名称|姓名|标签|\w*(序号|编号|代码)|(样品|样本|学)号)[.:]?"
)
# These say so over any column.
SERIALS = Words(r"id|no\.|nr\.?|l\.? ?p\.?|\w+[ _.]id|\w*(序号|编号)")
# In the first cell of a row of numbers, these say that it is a header.
HEADINGS = Words(
    IDENTIFIERS.pattern + r"|country|city|town|region|state|province|district|company|firm|product|gene|species|site"
    r"|student|person|year|age|date|month|kraj|państwo|miasto|województwo|powiat|gmina|firma|produkt|osoba|rok|wiek"
    r"|地区|省份|城市|国家|企业|年份|年龄"
)
SEQUENCES = Words(
    r"(year|age|depth|time|t|day|week|month|rok|wiek|głębokość|czas|dzień|tydzień|年份?|年龄|深度|时间)( ?[(\[].*)?"
)
# Years and dates are hardly ever measurements, even where a slip has put them out of order.
CALENDAR = Words(r"years?|date|rok|年份?|日期")
PERIODS = Words(r"(19|20)\d\d/(\d\d?|(19|20)\d\d)|\d\d?/(19|20)\d\d")
_TITLE = (
    r"exercise|table|tab\.|example|problem|task|question|homework|figure|data|dataset|points|distances?"
    r"|lab|exam|quiz|assignment|worksheet|cluster analysis|laboratorium|lista|zestaw|kolokwium|egzamin|analiza skupień"
    r"|zadanie|zad\.|tabela|tablica|przykład|ćwiczenie|dane|punkty|odległości"
)
_REMARK = r"sources?|notes?|źródło|zrodlo|uwagi|uwaga|objaśnienia|\w{0,4}来源|备?注|说明|单位"
_PAGE = r"(page|strona) \d+ (of|z) \d+"
# A line that starts so is a title or a note, even if it holds a number.
CAPTIONS = Words(
    rf"({_TITLE})([ :].*)?|{_PAGE}|({_REMARK}) ?:.*|[nk] ?= ?\d+"
    r"|(表|例题?|习题|练习|作业|实验) ?\d.*|(\*+|#+|>) .*|```.*|\[\d+ rows x .*"
    r"|\w+ ?=|\w+ :|(metric|number of objects) ?:.*"
)
REMARKS = Words(rf"({_REMARK})\b.*|{_PAGE}|[*(\[#>`].*|.*:.*|[nk] ?= ?\d+")
OMISSIONS = Words(r"#.* [\d,]+ more (rows?|variables?).*|\[ reached .* omitted \d+ .*")
PROSE = Words(r".* (of|the|for|from|between|is|are|dla|między|według|wg|oraz) .*")
TOTALS = Words(
    r"((grand |sub-?)?totals?|sum|razem|suma( końcowa)?|og[oó][lł]em|łącznie|[合总小共] ?计|总和|求和|σ|∑) ?([:(].*)?"
)
MEANS = Words(r"(mean|average|avg\.?|[sś]redni[ao]( arytmetyczna)?|平均[值数]?|均值) ?([:(].*)?")
SPREADS = Words(r"s\.d\.|std\b.*|st\. ?dev.*|standard dev.*|variance|odch(\.|ylenie).*|wariancja|标准差|方差")
# Alone, some of these are also names: Max, Min, SD.
STATISTICS = Words(rf"{MEANS.pattern}|{SPREADS.pattern}|sd|var|median|min|max|mediana|中位数|最[大小]值")
MISSING = Words(
    r"n/?a|n\.[ad]\.|<na>|[+-]?(nan|inf|infinity|∞)|null|none|missing|brak|b\.?d\.?|缺失|无|\?+"
    r"|#[\w/]+[!?]|#n/[ad]"
)
UNIT_HEADINGS = Words(r"(units?|jednostk[ai]|j\. ?m\.|单位)?:?")
UNITS = Words(
    r"[(\[].*[)\]]|[kcm]?[mgls][²³23]?|%|°c|t|h|ha|min|years?|lata?|zł|pln|usd|eur|[$€£]|万?[元吨人]|千克|厘?米|"
)

# What people put on a diagonal, or in the half of a matrix that they leave out.
BLANKS = frozenset(("", "-", "--", "---", "–", "—", "——", "−", "－", ".", "×", "*", "\\"))
