"""Reads a number as people type it. Nothing typed is ever run as code."""

import math
import re
from unicodedata import normalize

MAX_LENGTH = 40
HOW_TO_TYPE = "Type one number, such as 0.43, 3/7 or −3."

# Phones and word processors type their own dashes and slashes.
PLAIN = str.maketrans("−–—÷⁄∕", "---///")
TERM = re.compile(
    r"(?P<sign>[+-]?) *(?P<root>√|sqrt)? *(?P<open>\()? *"
    r"(?P<digits>(\d+[.,]?\d*|[.,]\d+|\d{1,3}(,\d{3}){2,})(e[+-]?\d+)?) *"
    r"(?(open)\)) *(?P<percent>%)?"
)
THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
# In plain characters, 1½ would read as 11/2 and 2² as 22.
RUN_TOGETHER = re.compile(r"[\d.,][¼-¾⅐-⅞]|[²³¹⁰-⁹₀-₉]")


class NotANumber(ValueError):
    """The text is not one number; the message says what to type."""


def read_number(typed: str) -> float:
    """A decimal with a point or comma, a percentage or a square root, or one over another."""
    typed = typed.strip()
    if len(typed) > MAX_LENGTH or RUN_TOGETHER.search(typed):
        raise NotANumber(HOW_TO_TYPE)
    top, slash, bottom = normalize("NFKC", typed).translate(PLAIN).lower().partition("/")
    divisor = read_term(bottom) if slash else 1.0
    if divisor == 0:
        raise NotANumber("That divides by zero.")
    value = read_term(top) / divisor
    if not math.isfinite(value):
        raise NotANumber(HOW_TO_TYPE)
    return value


def read_term(text: str) -> float:
    term = TERM.fullmatch(text.strip())
    if not term:
        raise NotANumber(HOW_TO_TYPE)
    digits = term["digits"]
    if THOUSANDS.fullmatch(digits):
        whole, decimal = digits.replace(",", ""), digits.replace(",", ".")
        raise NotANumber(f"Is that {whole} or {decimal}? Type it one of those two ways.")
    value = float(digits.replace(",", "." if digits.count(",") == 1 else ""))
    value = math.sqrt(value) if term["root"] else value
    return (-value if term["sign"] == "-" else value) / (100 if term["percent"] else 1)
