"""What a student's code may use."""

from dataclasses import dataclass

DEFAULT_PACKAGES = ("numpy", "scipy")


@dataclass(frozen=True)
class Limits:
    seconds: float = 3.0  # of CPU time, for all cases of one exercise
    memory_mb: int = 1024

    @property
    def loading_seconds(self) -> float:
        """For the imports and top-level statements that one exercise needs."""
        return max(10.0, 2 * self.seconds)
