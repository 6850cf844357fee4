"""Which files each worker gets next."""

from collections.abc import Sequence

_LARGEST_BATCH = 64
_BATCHES_AHEAD = 32  # Batches shrink with the share, so that all workers end together.


class Shares:
    """Neighbours have imports in common, so each worker keeps to one stretch of the list for as long as it lasts."""

    def __init__(self, paths: Sequence[str], workers: int) -> None:
        ends = [len(paths) * number // workers for number in range(workers + 1)]
        self._paths = paths
        self._stretches = [range(ends[number], ends[number + 1]) for number in range(workers)]
        self._retries: list[str] = []

    def any_left(self) -> bool:
        return bool(self._retries) or any(self._stretches)

    def take(self, worker: int) -> Sequence[str]:
        if self._retries:
            return [self._retries.pop()]
        stretches = self._stretches
        if not stretches[worker]:
            longest = max(stretches, key=len)
            half = len(longest) // 2
            stretches[stretches.index(longest)], stretches[worker] = longest[:half], longest[half:]
        own = stretches[worker]
        count = max(min(_LARGEST_BATCH, len(own) // _BATCHES_AHEAD), 1)
        stretches[worker] = own[count:]
        return self._paths[own.start : own.start + count]

    def retry_singly(self, paths: Sequence[str]) -> None:
        self._retries += reversed(paths)

    def rest(self) -> list[str]:
        return [*self._retries, *(self._paths[at] for stretch in self._stretches for at in stretch)]
