"""How setters word the rules. This is data for `rules_text`: add a wording here to have it understood."""

from typing import NamedTuple


class Topic(NamedTuple):
    needs: tuple[str, ...]
    """Patterns that a lower-cased sentence on this topic holds, all of them, in any order."""
    words: str = ""
    """Words beyond the common ones that such a sentence may use and still say only the usual thing."""
    unless: str = "(?!)"


_NO = r"\b(not|no|never|cannot|cant|dont|without|different|differ|distinct|unique)\b"
_NO_REPEAT = rf"{_NO}|\bonce\b|\b1 ?(-|to|through) ?\d"
_SAME = r"same|identical|repeat|equal|matching|different|differ\b|distinct|twice"
_ALL_GIVEN = (r"\b(all|every)\b.{0,60}\b(given|shown|marked|drawn|indicated|provided)|negative constraint",)
_NOT_ALL = r"\b(not|no|necessarily|some|partial|arent|doesnt|isnt)\b"
_SUM = "sum total add up equal value number indicate show give given provided small corner"
_CHESS = "anti chess move away apart separated single see reach anywhere"
_NEGATIVE = (
    "negative constraint possible necessarily given shown marked drawn indicated provided some partial"
)
_DOT = f"kropki dot circle small white black filled separated joined connected pair edge {_NEGATIVE}"
_LINE = (
    "line along adjacent neighbouring neighboring connected joined directly pair next successive thick thin"
)

COMMON_WORDS = """
a all also always an and any appear apply are as at be been being between both by can cannot cant cell clue
constraint contain digit do doe dont e each either every exactly for from g grid ha have hold i ie eg if in
inside into is it its lie may must need no normal not number of on once one only or other placed put regular
require respectively rule s same shall should so square standard such sudoku than that the their them then there
these they this those three to two usual value variant when where which will with within classic puzzle
allowed permitted otherwise another mean indicate represent marked mark denote show shown have include
repeat repeated repeating repetition different distinct unique twice more identical located
"""

TOPICS = {
    "sudoku": Topic(
        (r"sudoku|\brows?\b.{0,40}\bcolumns?\b|\bcolumns?\b.{0,40}\brows?\b|\bbox",),
        "row column box region place fill enter through empty without default irregular outlined bold "
        "bordered x nine six four block area shaped set jigsaw",
    ),
    "givens": Topic((r"\b(digits|numbers) are (already )?given",), "some already given"),
    "cages": Topic(
        (r"\bcage|k.fig|(?<!little )killer|dashed|dotted",),
        f"killer cage caged dashed dotted outline area {_SUM} top upper left hand written printed it without "
        "present displayed specified",
    ),
    "arrows": Topic(
        (r"arrow|pfeil",),
        f"arrow along line circle circled bulb attached connected corresponding associated {_SUM} constitute "
        "base pill read left right top bottom down downward shaft path starting origin oval "
        "separately branch",
    ),
    "thermos": Topic(
        (r"thermo|\bbulb",),
        f"thermo thermometer bulb strictly increase increasing end tip starting start moving away {_LINE} "
        "round toward shape rise go ascend circle you move",
    ),
    "whispers": Topic(
        (
            r"whisper|(differ|apart).{0,50}(at least|or more|or greater|minimum)|(least|"
            r"minimum).{0,30}(differ|apart)",
        ),
        f"german dutch whisper differ difference least greater minimum apart five four consecutive {_LINE}",
    ),
    "renbans": Topic(
        (
            r"renban|consecutive.{0,80}(order|\bset|non.?repeat)|(\bset|sequence|run|"
            r"non.?repeat).{0,50}consecutive",
        ),
        f"renban consecutive set non order form comprise sequence run arranged without make up group {_LINE}",
        unless=r"nabner|no two",
    ),
    "palindromes": Topic(
        (r"palindrom|\bsame\b.{0,40}(direction|backward|\bends?\b)",),
        f"palindrome palindromic read reading direction forward backward end form sequence way {_LINE}",
        unless=r"same (sum|total|distance)",
    ),
    "between_lines": Topic(
        (r"between ?-?line|\blines?\b.{0,120}\bbetween\b.{0,80}\b(circle|ends?\b)",),
        f"circle circled end strictly numerically fall greater larger smaller less higher lower {_LINE}",
    ),
    "dots": Topic(
        (
            r"\bdots?\b|kropki|punkt|(white|black) circles? between|^(white|black) =|by a (white|"
            r"black) circle",
        ),
        f"{_DOT} consecutive ratio double half differ difference greater time other adjacent touche "
        f"twice being",
    ),
    "xv": Topic(
        (r"\b(xv|x/v|v/x|[xv]e?s)\b|(?<![\d-] )\b[xv]\b(?!-)",),
        f"x v xv xe xs vs sum add up total separated joined connected adjacent pair ten five domino "
        f"{_NEGATIVE}",
    ),
    "little_killers": Topic(
        (r"little killer|diagonal.{0,80}\b(sum|total|add)|\b(sum|total).{0,80}diagonal",),
        f"little killer outside diagonal along arrow pointed point pointing indicated direction "
        f"{_SUM} corresponding",
    ),
    "sandwiches": Topic(
        (r"sandwich|between the 1 and",),
        f"sandwich sandwiched outside row column indicated corresponding crust smallest largest {_SUM}",
    ),
    "odd": Topic(
        (r"\bodd\b", r"circle|shaded|gr[ae]y|\bodd.{1,5}even|\beven.{1,5}odd"),
        "odd even circle filled shaded",
    ),
    "even": Topic(
        (r"\beven\b", r"square|shaded|gr[ae]y|\bodd.{1,5}even|\beven.{1,5}odd"), "odd even filled shaded"
    ),
    "quadruples": Topic(
        (r"quad|circle.{0,160}(surround|four|\b4\b|2x2|touch|around)|(surround|four|around).{0,80}circle",),
        "quad quadruple circle white surrounding surround four least somewhere touch touche touching around "
        "given corner intersection connected adjacent x small overlapped overlap",
    ),
    "extremes": Topic(
        (
            r"fortress|min.{0,6}/max|(minimum|maximum) cell|(greater|larger|smaller|less|higher|"
            r"lower) than.{0,60}"
            r"(adjacent|neighbo|around|surround)",
        ),
        "fortress min max minimum maximum greater larger smaller less higher lower smallest "
        "greatest adjacent orthogonally orthogonal neighbour neighbor around arrow pointing outward "
        "inward shaded white",
    ),
    "inequalities": Topic(
        (r"inequalit|(greater|less).than (sign|symbol)|points? (to|at|towards?) the (smaller|lower)",),
        "inequality sign symbol point toward smaller lower higher larger greater less",
    ),
    "clones": Topic(
        (r"\bclone",), "clone cloned shaded area region position shape color colour relative order"
    ),
    "extra_regions": Topic(
        (
            r"extra.region|windoku|window|hyper|(shaded|colou?red|gr[ae]y|additional) (3x3 "
            r")?(region|area|box)",
        ),
        "extra additional region area windoku window hyper shaded coloured colored box x set through",
    ),
    "diagonals": Topic(
        (r"diagonals?\b|sudoku.x\b", rf"{_NO_REPEAT}|sudoku.x\b|diagonal (sudoku|rule|constraint)"),
        "diagonal main along long positive negative indicated well through line drawn x",
        unless=r"\bsum|outside|little killer|king|whisper|palindrom|renban|anti.?diagonal|(three|3) "
        r"(diff|dist)",
    ),
    "fog": Topic(
        (r"\bfog",),
        "fog war covered cover partially correct correctly placing entering entered clear reveal surrounding "
        "around adjacent lift hidden light guessing required possibly some further",
    ),
    "anti-knight": Topic(
        (r"knight", rf"anti.?knight|(?=.*({_SAME})).*{_NO}"),
        f"knight antiknight equal matching differ {_CHESS}",
        unless=r"consecutive|\bsum|cage|circle|line|\bno anti|(not|doesnt) apply",
    ),
    "anti-king": Topic(
        (
            r"\b(anti)?kings?\b|touch.{0,20}diagonally|diagonally (adjacent|touch)",
            rf"anti.?king|(?=.*({_SAME})).*{_NO}",
        ),
        f"king antiking equal matching differ touch touching diagonally adjacent even {_CHESS}",
        unless=r"consecutive|\bsum|cage|circle|line|shaded|\bno anti|(not|doesnt) apply",
    ),
    "disjoint-groups": Topic(
        (r"disjoint|same (relative )?(position|place|location|cell)", rf"disjoint|(?=.*box).*{_NO}"),
        "disjoint group set position relative place location box x occupy",
        unless=r"clone|cage|shaded|^(?!.*box).*\bline",
    ),
    "non-consecutive": Topic(
        (
            r"consecutive",
            r"adjacent|neighbo|orthogonal|shar\w+ an? (edge|side)|^non.?consecutive",
            rf"{_NO}|\bnon",
        ),
        "non nonconsecutive consecutive orthogonally adjacent neighbouring neighboring share "
        "sharing edge side",
        unless=r"line|dot|cage|diagonal|renban|thermo|arrow|knight|king|circle|shaded|\bbar",
    ),
    "all dots": Topic((*_ALL_GIVEN, r"\bdots?\b|kropki"), _DOT, unless=_NOT_ALL),
    "all xv": Topic(
        (*_ALL_GIVEN, r"\bxv|\bvx|\bx(e?s)?\b.{1,12}\bvs?\b|\bvs?\b.{1,12}\bx(e?s)?\b"), unless=_NOT_ALL
    ),
    "remark": Topic((r"negative constraint|clues are standard|standard (variant )?rules",), _NEGATIVE),
}

# Sentences that state no rule.
ASIDE = (
    r"^\W*(e\.? ?g\b|i\.? ?e\b|for (example|instance)|example|exported from|have fun|enjoy|good luck|thanks|"
    r"happy solving|https?:|no guessing|by:?$)"
)

# Rulesets that we have and the sites do not: all of a tuple's patterns, anywhere in the text.
OUR_RULESETS = {
    "contract-killer": (r"assassin|contract|\bhit ?m[ae]n", r"cage", r"\brow|coordinate|target"),
    "digit-islands": (
        r"island",
        r"water|ocean|\bsea\b|nurikabe",
        r"(largest|highest|greatest|biggest) (digit|num|val)",
    ),
    "xv-products": (r"product|multipl", r"\bx\b", r"\bv\b", r"island|water"),
}
OUR_WORDS = {
    "contract-killer": r"assassin|contract|living|alive|dead|kill(?!er)|target|victim|coordinate|value",
    "digit-islands": r"island|water|ocean|\bsea\b|\bland|nurikabe|2x2|\b[wl]\b",
    "xv-products": r"product|multipl|\b[xv]s?\b|inequalit",
}

# Well-known rules that we do not have. Naming one says more than quoting its sentence.
OTHER_RULES = (
    r"slow thermo\w*|region.sum(?: line)?|entrop\w+(?: line)?|modular line|zipper|nabner|lockout|"
    r"x-sums?|skyscrapers?|yin.?yang|doublers?|negators?|halvers?|schr.dinger|chaos construction|"
    r"double arrows?|parity lines?|numbered rooms?|\w+ index(?:ing|er)|magic squares?|star battle|fillomino|"
    r"look.and.say|ten.lines?|counting circles?|deconstruction|japanese sums?|wrogn|"
    r"anti.?queen|anti.?diagonal|nurikabe"
)
