"""The guide: a walkthrough's steps retold as passages, each an idea and its payoff. See docs/guides.md."""

from whydoku.explain.guide.passages import Passage, guide_to

__all__ = ["Passage", "guide_to"]
