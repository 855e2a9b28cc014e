"""Typed text to tokens: the place that knows the many spellings of one thing."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from question_bank.reading.limits import MAX_CHARACTERS, MAX_TOKENS, Unreadable


@dataclass(frozen=True)
class Token:
    """`kind` is a terminal of the grammar or a separator. `text` is the standard spelling."""

    kind: str
    text: str
    position: int
    spaced: bool  # whether white space comes before it


_FUNCTIONS = "abs cos exp factorial ln relu sigmoid sign sin sqrt tanh".split()  # noqa: SIM905
_WORDS = {
    **{name: ("FUNCTION", name) for name in _FUNCTIONS},
    **{name: ("MULTIFUNCTION", name) for name in ("binomial", "max", "min")},
    "binom": ("MULTIFUNCTION", "binomial"),
    "log": ("FUNCTION", "ln"),
    "sgn": ("FUNCTION", "sign"),
    "sigm": ("FUNCTION", "sigmoid"),
    "√": ("FUNCTION", "sqrt"),
    "e": ("CONSTANT", "e"),
    "pi": ("CONSTANT", "pi"),
    "π": ("CONSTANT", "pi"),
}
_SIGNS = {
    "PLUS": ["+"],
    "MINUS": ["-", "−", "–", "‐"],
    "TIMES": ["*", "·", "⋅", "×", "∗", r"\cdot", r"\times"],
    "SLASH": ["/", "÷", "⁄", "∕", r"\div"],
    "POWER": ["^", "**"],
    "BANG": ["!"],
    "PERCENT": ["%", r"\%"],
    "OPEN": ["(", "[", "{", r"\{"],
    "CLOSE": [")", "]", "}", r"\}"],
    "BAR": ["|", r"\lvert", r"\rvert"],
    "COMMA": [",", "{,}"],
    "CELL": ["&"],
    "SEMICOLON": [";", "\\\\"],
    "FRAC": [r"\frac", r"\dfrac", r"\tfrac"],
}
_KINDS = {spelling: kind for kind, signs in _SIGNS.items() for spelling in signs}
_GREEK_VARIANTS = {"mu": "µ", "phi": "ϕ", "epsilon": "ϵ", "theta": "ϑ"}
_SUBSCRIPTS = str.maketrans("0123456789aeijkn", "₀₁₂₃₄₅₆₇₈₉ₐₑᵢⱼₖₙ")
_VULGAR = "[¼-¾⅐-⅞]"

EQUALS = r"(?:=|≈|\\approx)"
# A leading `x =`, `P(a | b) =` or `≈` carries no value.
_LABEL = re.compile(r"[\s$]*+(?:\\?[^\W\d][\w{}′']*+(?:\^?\*)?(?:\([^()=]*\))?\s*)?" + EQUALS)
_PIECES = re.compile(
    "|".join(
        f"(?P<{name}>{pattern})"
        for name, pattern in {
            "space": r"\s+|\\[,;:! ]|\\quad|\$",
            "nothing": r"\\left|\\right|\\mathrm|\\operatorname|(?:np|numpy|math)\.|array(?=\()",
            "begin": r"\\begin\{[pb]?matrix\}",
            "end": r"\\end\{[pb]?matrix\}",
            "transpose": r"(?<=[)\]}])(?:\^\s*(?:T|\\top|\{(?:T|\\top)\})|ᵀ|\.T)[\s$]*\Z",
            "shortfrac": r"\\[dt]?frac\s*[0-9]\s*[0-9]",
            "mixed": rf"(?:[0-9]+ ?)?{_VULGAR}",
            "number": r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?",
            "superscript": "[⁺⁻]?[⁰¹²³⁴-⁹]+",
            "logarithm": r"\\?log(?:_(?:2|10)|_\{(?:2|10)\}|₂|₁₀|(?:2|10)(?=\s*\())",
            "sign": "|".join(map(re.escape, sorted(_KINDS, key=len, reverse=True))),
        }.items()
    )
)


def require_short(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"An answer may have at most {MAX_CHARACTERS} characters. Shorten it.")


def scan(text: str, variables: tuple[str, ...]) -> list[Token]:
    require_short(text)
    tokens: list[Token] = []
    label = _LABEL.match(text)
    position = label.end() if label else 0
    spaced = False
    while position < len(text):
        end, found = _next(text, position, variables)
        for kind, spelling in found:
            tokens.append(Token(kind, spelling, position, spaced))
            spaced = False
        blank = text[position:end]
        if not found and (blank.isspace() or blank in (r"\,", r"\;", r"\:", r"\ ", r"\quad")):
            spaced = True
            if "\n" in blank:
                tokens.append(Token("NEWLINE", "\n", position, True))
        position = end
    if len(tokens) > MAX_TOKENS:
        raise Unreadable(f"An answer may have at most {MAX_TOKENS} numbers and signs. Simplify it.")
    return tokens


def _next(
    text: str, position: int, variables: tuple[str, ...]
) -> tuple[int, list[tuple[str, str]]]:
    if piece := _PIECES.match(text, position):
        return piece.end(), list(_expand(piece.lastgroup, piece[0]))
    start = position + (text[position] == "\\")
    for fold in (str, str.lower):
        for spelling, word in _vocabulary(variables):
            if fold(text[start : start + len(spelling)]) == spelling:
                if fold is str.lower and not spelling.isascii():
                    continue  # Σ is not σ
                return start + len(spelling), [word]
    raise _unknown(text, position, variables)


def _expand(piece: str | None, text: str) -> Iterator[tuple[str, str]]:
    """The tokens that one piece of text stands for."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-")
    match piece:
        case "begin":
            yield "OPEN", "["
        case "end":
            yield "CLOSE", "]"
        case "transpose":
            yield "TRANSPOSE", text
        case "number":
            yield "NUMBER", plain.lower()
        case "logarithm":
            yield "FUNCTION", "log2" if "2" in plain else "log10"
        case "sign":
            yield _KINDS[text], text[-1] if _KINDS[text] in ("OPEN", "CLOSE") else text
        case "shortfrac":
            yield "FRACTION", "0 " + "/".join(re.findall("[0-9]", text))
        case "mixed":
            part = unicodedata.normalize("NFKC", text[-1]).replace("⁄", "/")
            yield "FRACTION", f"{text[:-1].strip() or 0} {part}"
        case "superscript":
            yield from [("POWER", "^"), ("OPEN", "(")]
            if plain[0] in "+-":
                yield _KINDS[plain[0]], plain[0]
            yield from [("NUMBER", plain.lstrip("+-")), ("CLOSE", ")")]


@lru_cache(maxsize=256)
def _vocabulary(variables: tuple[str, ...]) -> list[tuple[str, tuple[str, str]]]:
    """Every known spelling, longest first, so that `2mux` splits into 2, mu and x."""
    words = _WORDS | {
        spelling: ("VARIABLE", name) for name in variables for spelling in spellings(name)
    }
    return sorted(words.items(), key=lambda word: -len(word[0]))


def spellings(variable: str) -> list[str]:
    """`mu_1` may be typed as mu_1, mu1, μ₁, mu_{1} and so on."""
    stem, _, index = variable.partition("_")
    stems = [stem, *_GREEK_VARIANTS.get(stem, "")]
    case = "CAPITAL" if stem[0].isupper() else "SMALL"
    with suppress(KeyError):
        stems.append(unicodedata.lookup(f"GREEK {case} LETTER {stem.replace('mbda', 'mda')}"))
    if stem == "lambda":
        stems += ["lam", "lamda"]
    indices = [f"_{index}", f"_{{{index}}}", index, index.translate(_SUBSCRIPTS)] if index else [""]
    return [s + i for s in stems for i in indices]


def _unknown(text: str, position: int, variables: tuple[str, ...]) -> Unreadable:
    if text[position] in "=≈":
        return Unreadable("give the result alone, without an equals sign.", position)
    for word in re.finditer(r"\\?[^\W\d]\w*", text):
        if word.start() <= position < word.end():
            if text[word.end() :].lstrip().startswith("="):
                reason = "this name cannot be matched to an entry. Give the values alone, in order."
                return Unreadable(reason, word.start())
            remedy = (
                f"The variables are {', '.join(variables)}" if variables else "Use numbers only"
            )
            return Unreadable(f"{word[0]!r} is not a known name. {remedy}.", word.start())
    if text[position] in "<>≤≥":
        return Unreadable("give values, not an inequality. Type an interval as (1, 2).", position)
    return Unreadable(f"the sign {text[position]!r} has no meaning here. Remove it.", position)
