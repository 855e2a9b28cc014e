"""What the reader refuses, and how it says so."""

MAX_CHARACTERS = 500
MAX_TOKENS = 250
MAX_DEPTH = 40
MAX_ENTRIES = 36


class Unreadable(ValueError):
    """Typed text is unclear or beyond a limit. That is not a wrong answer."""

    def __init__(self, reason: str, position: int | None = None) -> None:
        super().__init__(reason if position is None else f"At character {position + 1}: {reason}")
        self.position = position


def ambiguous(first: str, second: str, position: int) -> Unreadable:
    return Unreadable(f"this could mean {first} or {second}. Type the one you mean.", position)
