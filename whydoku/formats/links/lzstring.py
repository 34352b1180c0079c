"""The Base64 variant of lz-string, which puzzle sites pack their links with.

It is LZW over UTF-16 code units, with codes written lowest bit first. Codes 0 and 1 introduce a new
8- or 16-bit character, and 2 ends the stream. The libraries for it cannot bound their output, and a few
kilobytes can unpack to gigabytes.
"""

from whydoku.formats.limits import PUZZLE_CHARACTERS, too_long
from whydoku.grid.errors import PuzzleError

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_BITS = {letter: f"{value:06b}" for value, letter in enumerate(_ALPHABET)}
_BITS |= {"-": _BITS["/"]}  # The URI variant differs in this letter alone.
_END = 2


def decompress(body: str, limit: int = PUZZLE_CHARACTERS) -> str:
    try:
        bits = "".join([_BITS[letter] for letter in body.rstrip("=$")])
    except KeyError as error:
        raise PuzzleError(f"the link is damaged: it cannot hold {error.args[0]!r}") from None
    at = 0

    def take(width: int) -> int:
        nonlocal at
        at += width
        if at > len(bits):
            raise PuzzleError("the link is cut off; copy the whole of it")
        return int(bits[at - width : at][::-1], 2)

    phrases = ["", "", ""]
    output: list[str] = []
    length = 0
    while (code := take(len(phrases).bit_length())) != _END:
        if code < _END:
            phrases.append(phrase := chr(take(16 if code else 8)))
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and output:
            phrase = output[-1] + output[-1][0]
        else:
            raise PuzzleError("the link is damaged; copy it again")
        if output:
            phrases.append(output[-1] + phrase[0])
        output.append(phrase)
        if (length := length + len(phrase)) > limit:
            raise too_long("the unpacked link")
    return "".join(output).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def compress(text: str) -> str:
    encoded = text.encode("utf-16-le", "surrogatepass")
    units = [chr(low | high << 8) for low, high in zip(encoded[::2], encoded[1::2], strict=True)]
    codes: dict[str, int] = {}
    unsent: set[str] = set()
    output: list[str] = []
    known = _END  # The highest code that the reader could meet next.

    def put(value: int, width: int) -> None:
        output.append(f"{value:0{width}b}"[::-1])

    def send(phrase: str) -> None:
        nonlocal known
        if phrase in unsent:
            unsent.remove(phrase)
            wide = ord(phrase) > 255
            put(wide, known.bit_length())
            put(ord(phrase), 16 if wide else 8)
            known += 1
        else:
            put(codes[phrase], known.bit_length())
        known += 1

    phrase = ""
    for unit in units:
        if unit not in codes:
            codes[unit] = len(codes) + 3
            unsent.add(unit)
        if phrase + unit in codes:
            phrase += unit
        else:
            send(phrase)
            codes[phrase + unit] = len(codes) + 3
            phrase = unit
    if phrase:
        send(phrase)
    put(_END, known.bit_length())
    bits = "".join(output)
    bits += "0" * (6 - len(bits) % 6)
    body = "".join(_ALPHABET[int(bits[start : start + 6], 2)] for start in range(0, len(bits), 6))
    return body + "=" * (-len(body) % 4)
