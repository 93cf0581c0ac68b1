"""A count of what has happened lately, for limits."""

from collections import Counter, deque
from collections.abc import Hashable


class RecentCount:
    """Counts how often each key was noted in the last so many seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._noted: deque[tuple[float, Hashable]] = deque()
        self._each: Counter[Hashable] = Counter()

    def __len__(self) -> int:
        return len(self._noted)

    def count(self, key: Hashable, now: float) -> int:
        while self._noted and self._noted[0][0] + self._seconds <= now:
            self.take_back(self._noted[0][1], self._noted[0][0])
        return self._each[key]

    def note(self, key: Hashable, now: float) -> None:
        self._noted.append((now, key))
        self._each[key] += 1

    def take_back(self, key: Hashable, noted_at: float) -> None:
        if (noted_at, key) in self._noted:
            self._noted.remove((noted_at, key))
            self._each[key] -= 1
            if not self._each[key]:
                del self._each[key]
