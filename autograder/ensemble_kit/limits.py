"""How much a submission may use."""

from dataclasses import dataclass

IMPORT_SECONDS = 5
ALL_IMPORTS_SECONDS = 40
WALL_SECONDS_PER_CPU_SECOND = 30
MAX_THREADS = 64
MAX_SCRATCH_FILES = 2000
MAX_BORROWED_CALLS = 50_000


@dataclass(frozen=True)
class Limits:
    time_factor: float = 1.0  # Multiplies every time limit.
    memory_mb: int = 512  # Beyond what Python and the libraries take before any student code.
    scratch_mb: int = 32


class Budget:
    """Seconds spent computing or asleep. Waiting for a busy machine counts only as wall time."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.computing = self.asleep = self.wall = 0.0

    @property
    def left(self) -> float:
        return self.seconds - self.computing - self.asleep

    @property
    def is_spent(self) -> bool:
        return self.left < 0 or self.wall > self.seconds * WALL_SECONDS_PER_CPU_SECOND
