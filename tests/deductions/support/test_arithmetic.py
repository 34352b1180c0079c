import random
from itertools import combinations, product

from whydoku.deductions.support.arithmetic import essential, extreme, fitting, terms_of, ways
from whydoku.grid.geometry import bits, mask_of


def test_the_tables_agree_with_plain_enumeration():
    rng = random.Random(1)
    for _ in range(300):
        size = rng.randint(1, 4)
        weights = tuple(rng.choice([1, 1, 1, -1, 2]) for _ in range(size))
        apart = [pair for pair in combinations(range(size), 2) if rng.random() < 0.6]
        peers = tuple(mask_of(b - a - 1 for a, b in apart if a == index) for index in range(size))
        sets, total = [rng.randrange(1, 128) for _ in range(size)], rng.randint(-2, 14)
        terms = terms_of(weights, peers, 7, 0b1111110)
        packed = terms.pack(sets)

        fills = [way for way in product(*map(bits, sets)) if not any(way[a] == way[b] > 0 for a, b in apart)]
        sums = {way: sum(map(int.__mul__, weights, way)) for way in fills}
        good = [way for way in fills if sums[way] == total]
        assert list(ways(terms, packed, total)) == good
        assert terms.unpack(fitting(terms, packed, total)) == [
            mask_of(way[index] for way in good) for index in range(size)
        ]
        always = set.intersection(*map(set, good)) if good else set()
        assert set(bits(essential(terms, packed, total))) == always
        assert (extreme(terms, packed, 1) or [None])[0] == min(sums.values(), default=None)
