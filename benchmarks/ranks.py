"""Rank correlation."""

from itertools import groupby
from statistics import correlation


def _ranks(numbers):
    rank, below = {}, 0
    for number, equals in groupby(sorted(numbers)):
        count = len(list(equals))
        rank[number] = below + (count + 1) / 2
        below += count
    return [rank[number] for number in numbers]


def spearman(these, those):
    """Spearman's coefficient, with ties sharing their mean rank."""
    return correlation(_ranks(these), _ranks(those))
