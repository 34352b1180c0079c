"""What rules texts say that belongs to no one kind. A kind's own wording is in its `spelling`."""

from whydoku.grid.spelling import LINES, Wording
from whydoku.rules.common.wordings import GIVEN_WORDS

COMMON_WORDS = """
a all allowed along also always an and another any appear apply are as at be been being between both by can
cannot cant cell classic clue constraint contain denote different digit distinct do does dont e each eg either
every exactly for from g grid has have hold i identical ie if in include indicate inside into is it its lie
located mark may mean more must need no normal not note number of on once one only or other otherwise
permitted place put puzzle regular repeat repetition represent require respectively rule s same shall should
show shown so square standard such sudoku than that the their them then there these they this those three to
twice two unique usual value variant when where which white will with within
"""

LAYOUT_WORDS = {
    **dict.fromkeys(
        LINES, "line adjacent neighbour neighbor connected joined directly pair next successive thick thin"
    ),
    "beside": "outside row column corresponding",
}

TOPICS = {
    "sudoku": Wording(
        r"sudoku|\brows?\b.{0,40}\bcolumns?\b|\bcolumns?\b.{0,40}\brows?\b|\bbox|(place|fill) the (d|g)",
        "row column box region fill enter through empty without default irregular outlined bold bordered x "
        "nine six four block area shaped set jigsaw use",
    ),
    "givens": Wording(r"\b(digits|numbers) are (already )?given", "some already given"),
    "inequalities": Wording(
        r"inequalit|(greater|less).than (sign|symbol)|points? (to|at|towards?) the (smaller|lower)",
        "inequality sign symbol point toward smaller lower higher larger greater less",
    ),
    "remark": Wording(r"negative constraint|clues are standard|standard variant", GIVEN_WORDS),
}

# "All dots are given", in its several wordings. Each pattern's group holds the marks that are meant.
_MARK = r"white|black|kropki|dots?|xv|vx|[xv](?:e?s)?|and|or|nor|an?|clues?|marks?|pairs?"
_MARKS = rf"(?:(?:{_MARK})\b[ ,/&]*){{1,12}}"
ALL_GIVEN = (
    rf"\b(?:all|every) (?:of |the |possible |such )*({_MARKS})(?:are |is |have been |has been )?"
    r"(?:given|shown|marked|drawn|indicated|provided)",
    rf"negative constraints? (?:applies |apply )?(?:on|for|to) (?:the )?({_MARKS})",
    rf"\b({_MARKS})(?:[:(] ?)?(?:with )?(?:a |the )?negative constraint",
    rf"\b(?:no|cannot|not|never)\b.{{0,80}}\bunless \w+ (?:\w+ )?(?:by|with) ({_MARKS})",
    rf"(?:without|with no|there is no|not (?:separated|joined|connected) by) ({_MARKS})"
    r".{0,60}\b(?:cannot|cant|must not|may not|never|neither|do not|are not)\b(?! nec)",
)
# "Cells without a dot are not consecutive" says nothing of black dots.
UNDOTTED = {"white": r"consecutive|differ", "black": r"ratio|double|twice|half|times|1 ?: ?2|2 ?: ?1"}
NOT_ALL = r"\b(not|no|arent|isnt)( \w+)? (all|every|negative)|necessarily|(not|doesnt) apply"

# Sentences that state no rule.
ASIDE = (
    r"^\W*(e\.? ?g\b|i\.? ?e\b|for (example|instance)|example|exported from|have fun|enjoy|good luck|thanks|"
    r"happy solving|https?:|no guessing|by:?$)"
)

# Well-known rules. If no kind goes by the name, naming it says more than quoting its sentence.
OTHER_RULES = (
    r"slow thermo\w*|region.sum(?: line)?|entrop\w+(?: line)?|modular line|zipper|nabner|lockout|"
    r"x-sums?|skyscrapers?|doublers?|negators?|halvers?|schr.dinger|chaos construction|"
    r"double arrows?|parity lines?|numbered rooms?|\w+ index(?:ing|er)|magic squares?|star battle|fillomino|"
    r"look.and.say|ten.lines?|counting circles?|deconstruction|japanese sums?|wrogn|anti.?queen|nurikabe"
)
