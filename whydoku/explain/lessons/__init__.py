"""Lessons on a ruleset, a rule, a technique, or what one puzzle needs."""

from whydoku.explain.lessons.teaching import lesson, on_technique, topics

__all__ = ["lesson", "on_technique", "topics"]
