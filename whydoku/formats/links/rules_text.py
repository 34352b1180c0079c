"""Read a setter's rules text: which rules it states, what its lines mean, and what was not understood.

A sentence is on a topic if it matches that topic's patterns. It is understood if, besides, it uses no word
that the usual wordings of its topics lack. A new rule nearly always needs a new word.
"""

import re
from collections.abc import Collection
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import NamedTuple

from whydoku.formats.limits import RULES_TEXT
from whydoku.formats.links import colours, phrases
from whydoku.formats.links.spellings import Spellings
from whydoku.grid.errors import PuzzleError
from whydoku.grid.spelling import LINES, Drawing

_COLOUR = rf"\b({'|'.join(colours.WORDS)})\b"
_LONGEST_SENTENCE = 600


class Sentence(NamedTuple):
    text: str
    plain: str
    """In lower case, without apostrophes."""
    topics: frozenset[str]
    understood: bool


class LineMeaning(NamedTuple):
    kind: str
    colours: frozenset[str]
    number: int | None


class RulesText:
    def __init__(self, text: str, rules: Collection[str], spellings: Spellings | None = None) -> None:
        if len(text) > RULES_TEXT:
            raise PuzzleError(f"the rules text is too long: the limit is {RULES_TEXT:,} characters")
        self.spellings = spellings = spellings or Spellings()
        self._wordings = dict(phrases.TOPICS)
        for key, spelling in spellings.items():
            if wording := spelling.wording:
                words = f"{wording.words} {phrases.LAYOUT_WORDS.get(spelling.layout, '')}"
                lines = spellings.line_names.values() if wording.unless_of_lines else ()
                unless = "|".join([wording.unless, *map(re.escape, lines)])
                self._wordings[spellings.topic(key)] = wording._replace(words=words, unless=unless)
        self._line_topics = {spellings.topic(key) for key in spellings.laid_out(*LINES, "arrow")}
        self.plain = _plain(text)
        parts = _split(text)
        self.sentences = [self._sentence(part, above, rules) for above, part in pairwise(["", *parts])]
        self.topics = {topic for sentence in self.sentences for topic in sentence.topics}

    @property
    def unread(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if not sentence.understood]

    def on(self, topic: str) -> str:
        return " ".join(sentence.plain for sentence in self.sentences if topic in sentence.topics)

    def allows(self, topic: str) -> bool:
        """Whether a drawing with a settled convention, such as a thermometer, may be read by it."""
        return topic in self.topics or not self.sentences or "standard" in self.on("remark")

    def spoken_of(self, drawing: Drawing) -> list[str]:
        """The kinds with this look that the text speaks of."""
        return [key for key in self.spellings.drawn_as(drawing) if self.spellings.topic(key) in self.topics]

    def kind_drawn(
        self, drawing: Drawing, *, label: str = "", colour: str = "", paint: colours.Colour | None = None
    ) -> str | None:
        """The one kind that a drawing can be: that which the text speaks of, or else the settled one.

        Of several that it speaks of, the drawing's `paint` picks the one that the text gives that colour.
        """
        spelt = self.spellings
        alike = [key for key in spelt.drawn_as(drawing) if spelt[key].label.lower() == label.lower()]
        alike = [key for key in alike if not colour or colour in spelt[key].colours]
        keys = [key for key in alike if spelt.topic(key) in self.topics]
        if paint and len(keys) > 1:
            named = {key: _colours_in(self.on(spelt.topic(key))) for key in keys}
            best = next((name for name in paint.names if any(name in some for some in named.values())), None)
            keys = [key for key in keys if (best in named[key] if best else not named[key])]
            return keys[0] if len(keys) == 1 else None
        keys = keys or [key for key in alike if spelt[key].settled and self.allows(spelt.topic(key))]
        return keys[0] if len(keys) == 1 else None

    def names_line(self, paint: colours.Colour) -> bool:
        """Whether the text gives plain lines of this colour a meaning."""
        return any(paint.name in meaning.colours for meaning in self.line_meanings)

    def number_of(self, key: str) -> int | None:
        """The number that the text gives a kind."""
        number = self.spellings[key].number
        return number.stated(self.on(self.spellings.topic(key))) if number and number.stated else None

    def stated_rules(self) -> list[str]:
        """The rules with no place on the grid. A site's own switches for them are often left off."""
        marks = self.all_given()
        return [
            name
            for name, spelling in self.spellings.items()
            if (spelling.layout == "rule" and name in self.topics)
            or (spelling.all_given and marks.issuperset(spelling.all_given))
        ]

    def all_given(self) -> set[str]:
        """Which of white, black, x and v are said to be marked wherever they could be."""
        marks: set[str] = set()
        for sentence in self.sentences:
            for clause in re.split(r";|\bbut\b|\bwhile\b", sentence.plain.replace(", not", "; not")):
                if not re.search(phrases.NOT_ALL, clause):
                    named = [found for pattern in phrases.ALL_GIVEN for found in re.findall(pattern, clause)]
                    marks |= self._marks_in(" ".join(named), clause)
        return marks

    def _marks_in(self, phrase: str, clause: str) -> set[str]:
        marks = set(re.findall("white|black", phrase))
        if not marks and re.search("dot|kropki", phrase):
            if re.search(r"without|\bno dot|unless", clause):
                marks = {mark for mark, banned in phrases.UNDOTTED.items() if re.search(banned, clause)}
            marks = marks or set(re.findall("white|black", self.on("dots"))) or {"white", "black"}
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
            for rule, ruleset in self.spellings.rulesets.items()
            if all(re.search(n, self.plain) for n in ruleset.needs)
        ]

    def other_rules(self) -> dict[str, str]:
        """Rules that we know of and do not have, each with the first sentence that names it."""
        found: dict[str, str] = {}
        known = [re.sub("[-_]", "", key) for key, spelling in self.spellings.items() if spelling.wording]
        for sentence in self.unread:
            for name in re.findall(rf"\b(?:{phrases.OTHER_RULES})\b", sentence.plain):
                ours = any(re.search(self._wordings[topic].pattern, name) for topic in sentence.topics)
                if not ours and not any(key.startswith(re.sub(r"\W|s$", "", name)) for key in known):
                    found.setdefault(name.removesuffix("s"), sentence.text)
        return found

    @cached_property
    def line_meanings(self) -> list[LineMeaning]:
        meanings = []
        for sentence, following in zip_longest(self.sentences, self.sentences[1:]):
            plain = sentence.plain
            # One sentence may name a line, and the next give its rule.
            unsaid = "line" in plain and not self._line_topics & sentence.topics
            if unsaid and following and not (_colours_in(following.plain) or following.topics - {"sudoku"}):
                plain += f" {following.plain}"
            for clause in self._clauses(plain):
                named = _colours_in(clause)
                topics = self._topics(clause)
                for kind, called in self.spellings.line_names.items():
                    if self.spellings.topic(kind) in topics and (
                        called in clause or "line" in clause or named
                    ):
                        number = self.spellings[kind].number
                        stated = number.stated(clause) if number and number.stated else None
                        meanings.append(LineMeaning(kind, named, stated))
        return meanings

    def foreign_line_colours(self) -> set[str]:
        """Colours of lines that the text explains in some way that we do not know."""
        return {
            colours.WORDS[word]
            for sentence in self.unread
            if "line" in sentence.plain and sentence.topics.isdisjoint(self._line_topics)
            for word in re.findall(_COLOUR, sentence.plain)
        }

    def _topics(self, plain: str) -> frozenset[str]:
        return frozenset(
            name
            for name, topic in self._wordings.items()
            if re.search(topic.pattern, plain)
            and re.search(topic.also, plain)
            and not re.search(topic.unless, plain)
        )

    def _sentence(self, text: str, above: str, rules: Collection[str]) -> Sentence:
        plain = _plain(text)[:_LONGEST_SENTENCE]
        if re.match(phrases.ASIDE, plain):
            return Sentence(text, plain, frozenset(), understood=True)
        heading = _plain(above).rstrip(":")
        if len(heading.split()) <= 3 and (above.isupper() or above.endswith(":")) and self._topics(heading):
            plain = f"{heading}: {plain}"
        topics = self._topics(plain)
        known = " ".join(
            [phrases.COMMON_WORDS, *colours.WORDS, *(self._wordings[name].words for name in topics)]
        )
        without_examples = re.sub(r"\((i\.? ?e|e\.? ?g|for example)[^)]*\)", "", plain)
        words, allowed = _stems(without_examples), _stems(known)
        understood = words <= allowed and len(text) <= _LONGEST_SENTENCE and (bool(topics) or len(words) <= 2)
        if "repeat" in plain and not topics:
            # "Digits may repeat along it" and the like only spell out the sentence before.
            understood = words <= allowed | {"diagonal", "lin"}
        rulesets = self.spellings.rulesets
        if any(re.search(rulesets[rule].mention, plain) for rule in rules if rule in rulesets):
            # Islands that "touch only diagonally, with no repeats" are not anti-king.
            return Sentence(text, plain, topics.difference(self.spellings.laid_out("rule")), understood=True)
        return Sentence(text, plain, topics, understood)

    def _clauses(self, plain: str) -> list[str]:
        """A sentence about lines of two colours is cut between them, if each part then explains its line."""
        if len(_colours_in(plain)) < 2:
            return [plain]
        clauses = [""]
        for part in re.split(r"(?=[,;] | and | while | whereas )", plain):
            whole = re.search(_COLOUR, clauses[-1]) and self._topics(clauses[-1])
            if whole and re.search(_COLOUR, part):
                clauses.append("")
            clauses[-1] += part
        return clauses


def _colours_in(plain: str) -> frozenset[str]:
    return frozenset(colours.WORDS[word] for word in re.findall(_COLOUR, plain))


def _plain(text: str) -> str:
    return " ".join(re.sub("['\u2019\"\u201c\u201d*_]", "", text.lower()).replace("\u2013", "-").split())


def _split(text: str) -> list[str]:
    # A line that goes on in lower case, or with a dash after no full stop, is the same sentence.
    text = re.sub(r"(?<=[a-z,]) ?\r?\n(?=(- )?[a-z]+ (?!=))", " ", text)
    parts = re.split(r"\n|(?<=[.!?])(?<!\b[ieg]\.)(?<!\b[ie][eg]\.) +(?![^()\n]{0,200}\))", text)
    return [part for raw in parts if re.search(r"\w", part := raw.strip().lstrip("-+*\u2022 "))]


def _stems(text: str) -> set[str]:
    return {
        re.sub(r"(?<=\w\w)(ie[sd]|y|es|(?<!s)s|ed|ing|e)$", "", word)
        for word in re.findall(r"[^\W\d]+", text)
    }
