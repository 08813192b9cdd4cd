"""How much a submission may use."""

import time
from dataclasses import dataclass

STATEMENT_SECONDS = 5
ALL_IMPORTS_SECONDS = 40
WALL_SECONDS_PER_CPU_SECOND = 30
MAX_THREADS = 64
MAX_SCRATCH_FILES = 2000


@dataclass(frozen=True)
class Limits:
    time_factor: float = 1.0  # Multiplies every time limit.
    memory_mb: int = 512  # Beyond what Python and the libraries take before any student code.
    scratch_mb: int = 32


class Budget:
    """Seconds spent computing or asleep. Waiting for a busy machine counts only as wall time."""

    def __init__(self, seconds: float, within: "Budget | None" = None) -> None:
        if within and within.left < seconds:
            seconds = max(0, round(within.left, 2))
        self.seconds, self._within, self._started = seconds, within, time.monotonic()
        self.computing = self.asleep = self.wall = 0.0
        self._is_given_up = False

    def charge(self, computing: float = 0, asleep: float = 0, wall: float = 0) -> None:
        self.computing += computing
        self.asleep += asleep
        self.wall += wall
        if self._within:
            self._within.charge(computing, asleep, wall)

    def give_up(self) -> None:
        self._is_given_up = True

    @property
    def left(self) -> float:
        return self.seconds - self.computing - self.asleep

    @property
    def is_spent(self) -> bool:
        overdue = self._is_given_up or self.wall > self.seconds * WALL_SECONDS_PER_CPU_SECOND
        # CPU time is sampled, so a late sample may hold some from before this budget began.
        is_used = self.left < 0 and time.monotonic() - self._started >= self.seconds
        return is_used or overdue or bool(self._within and self._within.is_spent)
