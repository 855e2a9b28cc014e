"""LaTeX maths as Unicode text. What it cannot show faithfully, it refuses."""

import re
from collections import deque
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from rich.cells import cell_len

from question_bank.display import symbols

_TOKEN = re.compile(
    r"\\(?:text|operatorname\*?|begin|end)\{[^{}]*\}|\\[a-zA-Z]+|\\.|[0-9]+(?:\.[0-9]+)?|\S",
    re.DOTALL,
)
_OPENING, _CLOSING = "([{⟨⌊⌈", ")]}⟩⌋⌉"
_FUNCTION = "|".join(name for name in symbols.OPERATORS.values() if name.isalpha())
_SINGLE = re.compile(rf"[∂√]?(?:[0-9.]+|[^\W\d_]|(?:{_FUNCTION})?□|[∞∅])!?")
# A letter before a bracket is a function in p(x | y), but a factor in q(1 − p).
_CALL = re.compile(r"∂?[^\W\d_](?:_\w)?\([^()+−·/]*\)")
_SCRIPTS = "".join([*symbols.SUPERSCRIPTS.values(), *symbols.SUBSCRIPTS.values()])


class UnknownLatex(ValueError):
    """The formula is malformed, or uses a command that the terminal cannot show."""


@dataclass(frozen=True)
class _Atom:
    """`role` decides the spaces and brackets around `text`. `tall` is its form on several lines."""

    text: str
    role: Literal["plain", "infix", "operator", "fraction", "loose"] = "plain"
    tall: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
@lru_cache(maxsize=4096)
def unicode_maths(latex: str, display: bool = False) -> str:
    """One line, except that with `display` matrices and cases take a line for each row."""
    tokens = deque(_TOKEN.findall(latex))
    atoms = _sequence(tokens)
    if tokens:
        raise UnknownLatex(f"{tokens[0]} is out of place")
    pieces = _spaced(atoms)
    if not display or not any(piece.tall for piece in pieces):
        return _joined(atoms)
    height = max(len(piece.tall) for piece in pieces)
    lines = [""] * height
    for piece in pieces:
        rows = piece.tall or (piece.text.replace("\t", "   "),)
        top, width = (height - len(rows)) // 2, max(map(cell_len, rows))
        for index in range(height):
            row = rows[index - top] if 0 <= index - top < len(rows) else ""
            lines[index] += row + " " * (width - cell_len(row))
    return "\n".join(line.rstrip() for line in lines)


def _sequence(tokens: deque[str]) -> list[_Atom]:
    atoms: list[_Atom] = []
    while tokens and tokens[0] not in ("}", "&", "\\\\") and not tokens[0].startswith(r"\end{"):
        if tokens[0] in ("^", "_"):
            base = atoms.pop() if atoms else _Atom("")
            atoms.append(_scripted(base, tokens.popleft(), _argument(tokens)))
        elif tokens[0] in symbols.SIZES:
            tokens.popleft()
            if tokens and tokens[0] == ".":
                tokens.popleft()
        else:
            atoms.append(_atom(tokens))
    return atoms


def _argument(tokens: deque[str]) -> str:
    if not tokens:
        raise UnknownLatex("an argument is missing")
    if tokens[0][0].isdigit() and len(tokens[0]) > 1:
        raise UnknownLatex(f"the argument {tokens[0]} needs braces")
    return _atom(tokens).text


def _atom(tokens: deque[str]) -> _Atom:
    token = tokens.popleft()
    name, _, inside = token.rstrip("}").partition("{")
    if token == "{":
        atoms = _sequence(tokens)
        if not tokens or tokens.popleft() != "}":
            raise UnknownLatex("a brace is not closed")
        return atoms[0] if len(atoms) == 1 else _Atom(_joined(atoms))
    if token in (r"\frac", r"\tfrac", r"\dfrac"):
        top, bottom = _argument(tokens), _argument(tokens)
        return _Atom(f"{_grouped(top, product=True)}/{_grouped(bottom)}", "fraction")
    if token == r"\binom":
        return _Atom(f"C({_argument(tokens)}, {_argument(tokens)})")
    if token == r"\sqrt" and tokens and tokens[0] != "[":
        return _Atom(f"√{_grouped(_argument(tokens))}", "loose")
    if token in symbols.ACCENTS:
        return _Atom("".join(letter + symbols.ACCENTS[token] for letter in _argument(tokens)))
    if token in symbols.FONTS:
        return _Atom(_argument(tokens).translate(symbols.FONTS[token]))
    if name == r"\text" and "\\" not in inside:
        return _Atom(inside)
    if name.startswith(r"\operatorname") and inside and "\\" not in inside:
        return _Atom(inside, "operator")
    if name == r"\begin":
        return _environment(inside, tokens)
    if token in symbols.INFIX:
        return _Atom(symbols.INFIX[token], "infix")
    if token in symbols.OPERATORS:
        return _Atom(symbols.OPERATORS[token], "operator")
    text = (symbols.ORDINARY | symbols.SPACES).get(token, token)
    if text.startswith("\\") or token in ("}", "&", "^", "_", "%", "#"):
        raise UnknownLatex(f"{token} is not supported")
    return _Atom(text)


def _scripted(base: _Atom, sign: str, script: str) -> _Atom:
    small = symbols.SUPERSCRIPTS if sign == "^" else symbols.SUBSCRIPTS
    script = script.replace(" ", "") if not re.search("[a-z]{2} | [a-z]{2}", script) else script
    text = f"({base.text})" if base.role == "fraction" else base.text
    role = base.role if base.role in ("operator", "loose") else "plain"
    if all(letter in small for letter in script):
        ending = "".join(small[letter] for letter in script)
    else:
        bare = len(script) == 1 or (sign == "_" and script.isalnum()) or _outline(script) == "□"
        ending = sign + (script if bare else f"({script})")
        role = "operator" if role == "operator" else "loose"
    tall = (base.tall[0] + ending, *base.tall[1:]) if base.tall else ()
    return _Atom(text + ending, role, tall)


def _environment(name: str, tokens: deque[str]) -> _Atom:
    rows: list[list[str]] = [[]]
    while True:
        atoms = _sequence(tokens)
        continued = name == "aligned" and rows[-1]
        rows[-1].append(_joined([_Atom("□"), *atoms])[1:] if continued else _joined(atoms))
        separator = tokens.popleft() if tokens else ""
        if separator == rf"\end{{{name}}}":
            break
        if separator == "\\\\":
            rows.append([])
        elif separator != "&":
            raise UnknownLatex(f"{name} is not closed")
    rows = [row for row in rows if any(row)] or [[""]]
    widths = [max(cell_len(r[i]) for r in rows if i < len(r)) for i in range(max(map(len, rows)))]

    def padded(align: str, gap: str) -> list[str]:
        return [gap.join(f"{c:{align}{w}}" for c, w in zip(r, widths, strict=False)) for r in rows]

    if name in ("pmatrix", "bmatrix"):
        flat = "[" + "; ".join(", ".join(row) for row in rows) + "]"
        edges = ["⎡⎤", *["⎢⎥"] * (len(rows) - 2), "⎣⎦"] if len(rows) > 1 else ["[]"]
        lines = zip(edges, padded(">", "  "), strict=True)
        return _Atom(flat, tall=tuple(f"{edge[0]} {line} {edge[1]}" for edge, line in lines))
    if name == "cases":
        flat = "{" + "; ".join(" ".join(row) for row in rows) + "}"
        edges = ["⎧", *["⎨"] * (len(rows) - 2), "⎩"]
        return _Atom(flat, tall=tuple(map("{} {}".format, edges, padded("<", "   "))))
    if name == "aligned":
        return _Atom("; ".join("".join(row) for row in rows), tall=tuple(padded("<", "")))
    raise UnknownLatex(f"the environment {name} is not supported")


def _spaced(atoms: list[_Atom]) -> list[_Atom]:
    """The atoms with the spaces and brackets that one line of text needs."""
    pieces = []
    shown = [atom for atom in atoms if atom.text.strip()]
    index = -1
    for atom in atoms:
        if not atom.text.strip():
            pieces.append(atom)
            continue
        index += 1
        before = shown[index - 1] if index else _Atom("(")
        after = shown[index + 1] if index + 1 < len(shown) else _Atom(")")
        follows_value = before.role != "infix" and before.text[-1] not in _OPENING + ",;:·/"
        precedes_value = after.role != "infix" and after.text[0] not in _CLOSING + ",;:.·/|‖"
        text = atom.text
        if atom.role == "infix" and (follows_value or text not in "+−±∓"):
            text = f" {text} "
        elif atom.role == "operator":
            gap = "" if after.text[0] in _OPENING and text.isalnum() else " "
            text = " " * follows_value + text + gap * precedes_value
        elif atom.role == "fraction":
            beside_factor = follows_value or precedes_value or before.text == "/"
            text = f"({text})" if beside_factor or after.text[0] in "/|‖" else text
        elif (atom.role == "loose" and precedes_value) or text in ",;:":
            text += " "
        elif text == "·" and "fraction" in (before.role, after.role):
            text = " · "
        pieces.append(replace(atom, text=text))
    return pieces


def _joined(atoms: list[_Atom]) -> str:
    text = re.sub(" +", " ", "".join(piece.text for piece in _spaced(atoms)))
    return re.sub(r" ?\t ?", "   ", text).strip()


def _without_scripts(text: str) -> str:
    return re.sub(f"[{re.escape(_SCRIPTS)}\u0300-\u036f]", "", text)


def _outline(text: str) -> str:
    """The text without scripts and accents, and with a box for each pair of brackets."""
    text = _without_scripts(text)
    while (shorter := re.sub(r"[(\[{][^()\[\]{}]*[)\]}]|‖[^‖]*‖", "□", text)) != text:
        text = shorter
    return text


def _grouped(text: str, product: bool = False) -> str:
    """In brackets, unless it is one thing, or a `product` may stand without them."""
    outline = _outline(text)
    bare = re.sub(r"[_^](□|\w)", "", outline)
    if _SINGLE.fullmatch(bare) or _CALL.fullmatch(_without_scripts(text)):
        return text
    return text if product and not re.search("[ /^]", outline) else f"({text})"
