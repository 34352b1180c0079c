"""Read a setter's rules text: which rules it states, what its lines mean, and what was not understood.

A sentence is on a topic if it matches that topic's patterns. It is understood if, besides, it uses no word
that the usual wordings of its topics lack. A new rule nearly always needs a new word.
"""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from whydoku.formats.limits import RULES_TEXT
from whydoku.formats.links import colours, phrases
from whydoku.grid.errors import PuzzleError

LINE_KINDS = ("whispers", "renbans", "palindromes", "between_lines")
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_NUMBER = rf"(\d\d?|{'|'.join(_NUMBERS)})"
_COLOUR = rf"\b({'|'.join(colours.WORDS)})\b"
_LONGEST_SENTENCE = 600
_NEGATIVES = {"white": "non-consecutive", "black": "ratio-negative"}
_GLOBAL_RULES = ("anti-knight", "anti-king", "disjoint-groups", *_NEGATIVES.values(), "xv-negative")


class Sentence(NamedTuple):
    text: str
    plain: str
    """In lower case, without apostrophes."""
    topics: frozenset[str]
    understood: bool


class LineMeaning(NamedTuple):
    kind: str
    colours: frozenset[str]
    gap: int | None


class RulesText:
    def __init__(self, text: str, rules: Collection[str]) -> None:
        if len(text) > RULES_TEXT:
            raise PuzzleError(f"the rules text is too long: the limit is {RULES_TEXT:,} characters")
        self.plain = _plain(text)
        parts = _split(text)
        self.sentences = [_sentence(part, above, rules) for above, part in pairwise(["", *parts])]
        self.topics = {topic for sentence in self.sentences for topic in sentence.topics}

    @property
    def unread(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if not sentence.understood]

    def on(self, topic: str) -> str:
        return " ".join(sentence.plain for sentence in self.sentences if topic in sentence.topics)

    def allows(self, topic: str) -> bool:
        """Whether a drawing with a settled convention, such as a thermometer, may be read by it."""
        return topic in self.topics or not self.sentences or "standard" in self.on("remark")

    def stated_rules(self) -> list[str]:
        """The rules with no place on the grid. A site's own switches for them are often left off."""
        stated = self.topics | {_NEGATIVES[mark] for mark in self.all_given() if mark in _NEGATIVES}
        if self.all_given() >= {"x", "v"}:
            stated.add("xv-negative")
        return [rule for rule in _GLOBAL_RULES if rule in stated]

    def all_given(self) -> set[str]:
        """Which of white, black, x and v are said to be marked wherever they could be."""
        marks: set[str] = set()
        for sentence in self.sentences:
            for clause in re.split(r";|\bbut\b|\bwhile\b", sentence.plain.replace(", not", "; not")):
                if not re.search(phrases.NOT_ALL, clause):
                    named = [found for pattern in phrases.ALL_GIVEN for found in re.findall(pattern, clause)]
                    marks |= self._marks_in(" ".join(named))
        return marks

    def _marks_in(self, phrase: str) -> set[str]:
        marks = set(re.findall("white|black", phrase))
        if not marks and re.search("dot|kropki", phrase):
            marks = set(re.findall("white|black", self.on("dots"))) or {"white", "black"}
        return marks | set("".join(re.findall(r"\b(xv|vx|x|v)(?:e?s)?\b", phrase)))

    def stated_diagonals(self) -> list[str]:
        text = self.on("diagonals")
        sides = {"negative diagonal": "diagonal-down", "positive diagonal": "diagonal-up"}
        both = re.search(
            r"(both|main|long|two) diagonals|(each|either) (main |long )?diagonal|sudoku.x", text
        )
        return [rule for words, rule in sides.items() if both or words in text]

    def our_rulesets(self) -> list[str]:
        return [
            rule
            for rule, needs in phrases.OUR_RULESETS.items()
            if all(re.search(n, self.plain) for n in needs)
        ]

    def other_rules(self) -> dict[str, str]:
        """Rules that we know of and do not have, each with the first sentence that names it."""
        found: dict[str, str] = {}
        for sentence in self.unread:
            for name in re.findall(rf"\b(?:{phrases.OTHER_RULES})\b", sentence.plain):
                found.setdefault(name.removesuffix("s"), sentence.text)
        return found

    def line_meanings(self) -> list[LineMeaning]:
        meanings = []
        for sentence in self.sentences:
            for clause in _clauses(sentence.plain):
                named = frozenset(colours.WORDS[word] for word in re.findall(_COLOUR, clause))
                topics = _topics(clause)
                for kind in LINE_KINDS:
                    if kind in topics and (kind[:6] in clause or "line" in clause or named):
                        meanings.append(
                            LineMeaning(kind, named, _gap(clause) if kind == "whispers" else None)
                        )
        return meanings

    def foreign_line_colours(self) -> set[str]:
        """Colours of lines that the text explains in some way that we do not know."""
        return {
            colours.WORDS[word]
            for sentence in self.unread
            if "line" in sentence.plain and sentence.topics.isdisjoint((*LINE_KINDS, "thermos", "arrows"))
            for word in re.findall(_COLOUR, sentence.plain)
        }


def _plain(text: str) -> str:
    return " ".join(re.sub("['\u2019\"\u201c\u201d*_]", "", text.lower()).replace("\u2013", "-").split())


def _split(text: str) -> list[str]:
    # A line that goes on in lower case, or with a dash after no full stop, is the same sentence.
    text = re.sub(r"(?<=[a-z,]) ?\r?\n(?=(- )?[a-z]+ (?!=))", " ", text)
    parts = re.split(r"\n|(?<=[.!?])(?<!\b[ieg]\.)(?<!\b[ie][eg]\.) +(?![^()\n]{0,200}\))", text)
    return [part for raw in parts if re.search(r"\w", part := raw.strip().lstrip("-+*\u2022 "))]


def _topics(plain: str) -> frozenset[str]:
    return frozenset(
        name
        for name, topic in phrases.TOPICS.items()
        if all(re.search(need, plain) for need in topic.needs) and not re.search(topic.unless, plain)
    )


def _sentence(text: str, above: str, rules: Collection[str]) -> Sentence:
    plain = _plain(text)[:_LONGEST_SENTENCE]
    if re.match(phrases.ASIDE, plain):
        return Sentence(text, plain, frozenset(), understood=True)
    heading = _plain(above).rstrip(":")
    if len(heading.split()) <= 3 and (above.isupper() or above.endswith(":")) and _topics(heading):
        plain = f"{heading}: {plain}"
    topics = _topics(plain)
    known = " ".join([phrases.COMMON_WORDS, *colours.WORDS, *(phrases.TOPICS[name].words for name in topics)])
    without_examples = re.sub(r"\((i\.? ?e|e\.? ?g|for example)[^)]*\)", "", plain)
    words, allowed = _stems(without_examples), _stems(known)
    understood = words <= allowed and len(text) <= _LONGEST_SENTENCE and (bool(topics) or len(words) <= 2)
    if "repeat" in plain and not topics:
        # "Digits may repeat along it" and the like only spell out the sentence before.
        understood = words <= allowed | {"diagonal", "lin"}
    ours = any(re.search(pattern, plain) for rule, pattern in phrases.OUR_WORDS.items() if rule in rules)
    if ours:
        # Islands that "touch only diagonally, with no repeats" are not anti-king.
        return Sentence(text, plain, topics.difference(_GLOBAL_RULES), understood=True)
    return Sentence(text, plain, topics, understood)


def _stems(text: str) -> set[str]:
    return {re.sub(r"(?<=\w\w)(ie[sd]|y|e?s|ed|ing|e)$", "", word) for word in re.findall(r"[^\W\d]+", text)}


def _clauses(plain: str) -> list[str]:
    """A sentence about lines of two colours is cut between them, if each part then says what its line is."""
    if len({colours.WORDS[word] for word in re.findall(_COLOUR, plain)}) < 2:
        return [plain]
    clauses = [""]
    for part in re.split(r"(?=[,;] | and | while | whereas )", plain):
        whole = re.search(_COLOUR, clauses[-1]) and not _topics(clauses[-1]).isdisjoint(phrases.TOPICS)
        if whole and re.search(_COLOUR, part):
            clauses.append("")
        clauses[-1] += part
    return clauses


def _gap(clause: str) -> int | None:
    found = re.search(
        rf"(?:least|minimum(?: difference)?(?: of)?|\u2265|>=) ?{_NUMBER}\b|\b{_NUMBER} or (?:more|greater)",
        clause,
    )
    if found:
        word = found[1] or found[2]
        return _NUMBERS.get(word) or int(word)
    if found := re.search(r"\b(\d)\+|(?:more|greater) than (\d)\b", clause):
        return int(found[1]) if found[1] else int(found[2]) + 1
    return 4 if "dutch" in clause else None
