"""The spellings that the kinds and rules declare, looked up as the readers need them."""

from whydoku.grid.spelling import Drawing, Spelling
from whydoku.rules import all_kinds, all_rules


class Spellings(dict[str, Spelling]):
    """By a kind's key or a rule's name. Made afresh for each link, as plug-ins may have been loaded since."""

    def __init__(self) -> None:
        kinds = all_kinds()
        for name, owner in (*kinds.items(), *((name, type(rule)) for name, rule in all_rules().items())):
            if isinstance(spelling := vars(owner).get("spelling"), Spelling):
                self[name] = spelling
        self.rulesets = {name: spelling.ruleset for name, spelling in self.items() if spelling.ruleset}
        self.line_names = {
            key: kinds[key].kind.replace("-", " ").removesuffix("e") for key in self.drawn_as("coloured line")
        }
        """The stem of what each kind of coloured line is called."""

    def drawn_as(self, drawing: Drawing) -> list[str]:
        return [key for key, spelling in self.items() if spelling.is_drawn(drawing)]

    def laid_out(self, *layouts: str) -> list[str]:
        return [key for key, spelling in self.items() if spelling.layout in layouts]

    def topic(self, key: str) -> str:
        wording = self[key].wording
        return (wording and wording.topic) or key

    def on_fpuzzles(self, name: str, *, negative: bool = False) -> list[str]:
        """What goes under a key of f-puzzles, or by a name in its list `negative`."""
        named = [key for key, spelling in self.items() if name and spelling.fpuzzles == name]
        return [key for key in named if (self[key].layout == "negative") == negative]
