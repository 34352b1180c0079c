"""Tell whether a link's rules text is the one that we wrote. If so, nothing in the link needs guessing."""

import re
from collections.abc import Collection
from zlib import crc32

# Release 1 wrote no checksum, but one of these sentences for each rule and kind of clue. These are their
# checksums, less the parts that varied. Links that people have stored depend on them.
_RELEASE_1 = frozenset({
    0x1802588E, 0x1ECACA7C, 0x275C6C7C, 0x30912856, 0x30FD28A3, 0x4063D1FE, 0x40C00C31, 0x445093E9,
    0x49AB6419, 0x4BA32B28, 0x56D3CF72, 0x613DD770, 0x6193094D, 0x61AC579C, 0x61C0E6CF, 0x6E568CC6,
    0x6FB4CCFA, 0x72079D19, 0x7846CEF6, 0x88BEBCAF, 0x8976D8E3, 0x9DAA0B6C, 0xA115C69B, 0xA42D8D88,
    0xA8E7841A, 0xAC6A0066, 0xB1964B4F, 0xB319BB33, 0xB626B821, 0xB76B52A5, 0xBF2B9F57, 0xD1E838B0,
    0xE8A6DCD5, 0xEDF9C660, 0xF5C360B3, 0xFF577B77,
})  # fmt: skip
_VARIED = r" The digits are [\d -]+(; enter \d+ for 0)?\.| On an orange line they differ by at least \d+\."


def checksum(wording: str) -> int:
    return crc32(wording.strip().encode(errors="replace"))


def is_release_1(wording: str, present: Collection[str]) -> bool:
    """`present` holds the link's rules and keys."""
    unsaid = {"water_counts", "land_counts", *(("x", "v") if "xv-products" in present else ())}
    sentences = re.sub(_VARIED, "", wording).split("\n")
    return len(sentences) == len(set(present) - unsaid) and _RELEASE_1.issuperset(map(checksum, sentences))
