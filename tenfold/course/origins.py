"""Where each student's hand-in came from, which is where their grade goes back to."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import msgspec


@dataclass
class Origin:
    platform: str
    key: str
    name: str
    seen: list[str] = field(default_factory=list)  # the digests of all attempts
    current: str = ""  # that of the attempt which counts
    downloads: list[str] = field(default_factory=list)  # those of the downloads that it was in
    local_time: datetime | None = None  # of that attempt, if it was filed as UTC for want of a zone
    is_late: bool = False  # as the platform says


def read_origins(private: Path) -> dict[str, Origin]:
    path = private / "origins.json"
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Origin]) if path.exists() else {}
