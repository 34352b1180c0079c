"""How setters word the rules. This is data for `rules_text`: add a wording here to have it understood."""

from typing import NamedTuple


class Topic(NamedTuple):
    needs: tuple[str, ...]
    """Patterns that a lower-cased sentence on this topic holds, all of them, in any order."""
    words: str = ""
    """Words beyond the common ones that such a sentence may use and still say only the usual thing."""
    unless: str = "(?!)"


COMMON_WORDS = """
a all allowed along also always an and another any appear apply are as at be been being between both by can
cannot cant cell classic clue constraint contain denote different digit distinct do does dont e each eg either
every exactly for from g grid has have hold i identical ie if in include indicate inside into is it its lie
located mark may mean more must need no normal not note number of on once one only or other otherwise
permitted place put puzzle regular repeat repetition represent require respectively rule s same shall should
show shown so square standard such sudoku than that the their them then there these they this those three to
twice two unique usual value variant when where which will with within
"""

_NO = r"\b(not|no|never|cannot|cant|dont|without|different|differ|distinct|unique)\b"
_SAME = r"same|identical|repeat|equal|match|different|differ\b|distinct|twice|itself"
_CHESS_RULE = rf"^(?=.*({_SAME})).*{_NO}"
_NOT_CHESS = r"consecutive|\bsum|cage|circle|\blines?\b|shaded|\bno anti|(not|doesnt) apply"
_AT_LEAST = r"at least|or (more|greater|higher)|minimum|\u2265|>=|(more|less|greater) than|\d\+"
_PARITY = r"shaded|gr[ae]y|\bodd.{1,5}even|\beven.{1,5}odd"

_SUM = "sum total add up equal give given provided small corner"
_CHESS = "anti chess move away apart separated single see reach anywhere equal match differ itself"
_GIVEN = "negative possible necessarily given drawn provided some partial full"
_LINE = "line adjacent neighbour neighbor connected joined directly pair next successive thick thin"

TOPICS = {
    "sudoku": Topic(
        (r"sudoku|\brows?\b.{0,40}\bcolumns?\b|\bcolumns?\b.{0,40}\brows?\b|\bbox|(place|fill) the (d|g)",),
        "row column box region fill enter through empty without default irregular outlined bold bordered x "
        "nine six four block area shaped set jigsaw use",
    ),
    "givens": Topic((r"\b(digits|numbers) are (already )?given",), "some already given"),
    "cages": Topic(
        (r"\bcage|k\u00e4fig|(?<!little )killer|dashed|dotted",),
        f"killer cage dashed dotted outline area {_SUM} top upper left hand written printed without present "
        "displayed specified",
    ),
    "arrows": Topic(
        (r"\barrow|pfeil",),
        f"arrow line circle bulb attached connected corresponding associated {_SUM} constitute base pill "
        "read left right top bottom down downward shaft path starting origin oval separately branch",
    ),
    "thermos": Topic(
        (r"thermo|\bbulb.{0,80}increas|increas.{0,80}\bbulb",),
        f"thermo thermometer bulb strictly increase end tip start away {_LINE} round toward shape rise go "
        "ascend circle you move",
    ),
    "whispers": Topic(
        (rf"whisper|^(?=.*(differ(?!ent)|apart|\bgap)).*({_AT_LEAST})",),
        f"german dutch whisper differ difference least greater minimum apart five four consecutive {_LINE}",
    ),
    "renbans": Topic(
        (r"renban|^(?=.*consecutive).*(order|\bset|sequence|\brun\b|non.?repeat|\blines?\b)",),
        f"renban consecutive set non order form comprise sequence run arranged without make up group {_LINE}",
        unless=r"nabner|no two|(not|never) (be|contain|hold|have) cons|"
        r"^(?!.*(renban|\bset\b|order)).*(differ(?!ent)|\bdots?\b|adjacent|neighbo)",
    ),
    "palindromes": Topic(
        (r"palindrom|\bsame\b.{0,40}(direction|backward|\bends?\b)",),
        f"palindrome palindromic read direction forward backward end form sequence way {_LINE}",
        unless=r"same (sum|total)",
    ),
    "between_lines": Topic(
        (r"between ?-?line|\blines?\b.{0,120}\bbetween\b.{0,80}\b(circle|ends?\b)",),
        f"circle end strictly numerically fall greater larger smaller less higher lower {_LINE}",
    ),
    "dots": Topic(
        (r"\bdots?\b|kropki|punkt|(white|black) circles? between|by an? (\w+ )?(white|black) circle",),
        f"kropki dot circle small white filled separate joined connected pair edge {_GIVEN} consecutive "
        "ratio double half differ difference greater time adjacent touch",
    ),
    "xv": Topic(
        (r"\b(xv|vx|[xv]e?s)\b|(?<![\d-] )\b[xv]\b(?!-)",),
        f"x v xv xs xes vs sum add up total separate joined connected adjacent pair ten five domino {_GIVEN}",
    ),
    "little_killers": Topic(
        (r"little.killer|diagonal.{0,80}\b(sum|total|add)|\b(sum|total).{0,80}diagonal",),
        f"little killer outside diagonal arrow point direction {_SUM} corresponding",
    ),
    "sandwiches": Topic(
        (r"sandwich|\bsum.{0,60}between (the )?(digits? )?1 and",),
        f"sandwich outside row column corresponding crust smallest largest {_SUM}",
    ),
    "odd": Topic((r"\bodds?\b", rf"circle|{_PARITY}"), "odd even circle filled shaded"),
    "even": Topic((r"\bevens?\b", rf"square|{_PARITY}"), "odd even circle filled shaded"),
    "quadruples": Topic(
        (r"quad|^(?=.*circle).*(surround|\bfour\b|\b4\b|2x2|touch|around|at least once)",),
        "quad quadruple circle white surround four least somewhere touch around given corner intersection "
        "connected adjacent x small overlap overlapped",
    ),
    "extremes": Topic(
        (
            r"fortress|min.{0,6}/max|(minimum|maximum) (cell|digit)|"
            r"(greater|larger|smaller|less|higher|lower) than.{0,60}(adjacent|neighbo|around|surround)",
        ),
        "fortress min max minimum maximum greater larger smaller less higher lower smallest greatest "
        "adjacent orthogonally orthogonal neighbour neighbor around arrow point outward inward shaded white",
    ),
    "inequalities": Topic(
        (r"inequalit|(greater|less).than (sign|symbol)|points? (to|at|towards?) the (smaller|lower)",),
        "inequality sign symbol point toward smaller lower higher larger greater less",
    ),
    "clones": Topic((r"\bclone",), "clone shaded area region position shape color colour relative order"),
    "extra_regions": Topic(
        (r"extra.region|windoku|window|hyper|(shaded|colou?red|gr[ae]y|additional) (3x3 )?(reg|area|box)",),
        "extra additional region area windoku window hyper shaded colour color box x set through",
    ),
    "diagonals": Topic(
        (
            r"diagonals?\b|sudoku.x\b",
            rf"{_NO}|\bonce\b|\b1 ?(-|to|through) ?\d|sudoku.x\b|diagonal (sud|rule|con)",
        ),
        "diagonal main long positive negative well through line drawn x",
        unless=r"\bsum|outside|little.killer|\bking|whisper|palindrom|renban|(may|can) repeat|(three|3) di",
    ),
    "fog": Topic(
        (r"\bfog",),
        "fog war cover partially correct correctly enter clear reveal surround around adjacent lift hidden "
        "light guess possibly some further",
    ),
    "anti-knight": Topic(
        (r"knight", rf"anti.?knight|{_CHESS_RULE}"), f"knight antiknight {_CHESS}", unless=_NOT_CHESS
    ),
    "anti-king": Topic(
        (
            r"\b(anti)?kings?\b|touch.{0,20}diagonally|diagonally (adjacent|touch)",
            rf"anti.?king|{_CHESS_RULE}",
        ),
        f"king antiking touch diagonally adjacent even {_CHESS}",
        unless=_NOT_CHESS,
    ),
    "disjoint-groups": Topic(
        (
            r"disjoint|(same|corresponding) (relative )?(position|place|location|cell)",
            rf"disjoint|^(?=.*box).*{_NO}",
        ),
        "disjoint group set position relative location box x occupy corresponding",
        unless=r"clone|cage|shaded|^(?!.*box).*\bline",
    ),
    "non-consecutive": Topic(
        (r"consecutive", r"adjacent|neighbo|orthogonal|shar\w+ an? (edge|side)|^non.?cons", rf"{_NO}|\bnon"),
        "non nonconsecutive consecutive orthogonally adjacent neighbour neighbor share edge side",
        unless=r"line|dot|cage|diagonal|renban|whisper|thermo|arrow|knight|king|circle|shaded|\bbar",
    ),
    "remark": Topic((r"negative constraint|clues are standard|standard variant",), _GIVEN),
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
NOT_ALL = r"\b(not|no|arent|isnt)( \w+)? (all|every|negative)|necessarily|(not|doesnt) apply"

# Sentences that state no rule.
ASIDE = (
    r"^\W*(e\.? ?g\b|i\.? ?e\b|for (example|instance)|example|exported from|have fun|enjoy|good luck|thanks|"
    r"happy solving|https?:|no guessing|by:?$)"
)

# Rulesets that we have and the sites do not: all of a tuple's patterns, anywhere in the text.
OUR_RULESETS = {
    "contract-killer": (r"assassin|contract|\bhit ?m[ae]n", r"cage", r"\brow|coordinate|target|living"),
    "digit-islands": (r"island", r"water|ocean|\bsea\b|nurikabe", r"largest|highest|greatest|biggest"),
    "xv-products": (r"product|multipl", r"\bx\b", r"island|water|nurikabe"),
}
OUR_WORDS = {
    "contract-killer": r"assassin|contract|living|alive|dead|kill(?!er)|target|victim|coordinate",
    "digit-islands": r"island|water|ocean|\bsea\b|\bland|nurikabe|2x2|\b[wl]\b",
    "xv-products": r"product|multipl|\b[xv]s?\b|inequalit",
}

# Well-known rules that we do not have. Naming one says more than quoting its sentence.
OTHER_RULES = (
    r"slow thermo\w*|region.sum(?: line)?|entrop\w+(?: line)?|modular line|zipper|nabner|lockout|"
    r"x-sums?|skyscrapers?|yin.?yang|doublers?|negators?|halvers?|schr.dinger|chaos construction|"
    r"double arrows?|parity lines?|numbered rooms?|\w+ index(?:ing|er)|magic squares?|star battle|fillomino|"
    r"look.and.say|ten.lines?|counting circles?|deconstruction|japanese sums?|wrogn|anti.?queen|nurikabe"
)
