"""Summary cards, one for each algorithm. They are model-written, and lie here as `<topic>.toml`."""

from functools import cache
from pathlib import Path

from msgspec import Struct, toml

from question_bank.display.titles import TITLES


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    """All but the name is Markdown with LaTeX. `data` names inputs, outputs and hyperparameters."""

    name: str
    does: str
    data: str
    steps: tuple[str, ...]
    watch: tuple[str, ...]


@cache
def cards() -> dict[str, list[Card]]:
    """By topic, in the course's order."""
    files = {topic: Path(__file__).with_name(f"{topic}.toml") for topic in TITLES}
    return {
        topic: toml.decode(path.read_bytes(), type=dict[str, list[Card]])["card"]
        for topic, path in files.items()
    }
