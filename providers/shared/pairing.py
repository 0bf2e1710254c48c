"""For readers of dialects in which a call needs no id: finds the call that a result answers."""

from collections import defaultdict, deque


class Calls:
    """Pairs results with the calls of the last step: by id, else by name, else by order."""

    def __init__(self) -> None:
        self._count = 0
        self._waiting: dict[int, str] = {}
        self._queues: dict[tuple[str, str | None], deque[int]] = defaultdict(deque)

    @property
    def all_answered(self) -> bool:
        return not self._waiting

    def start_step(self) -> None:
        self._waiting.clear()
        self._queues.clear()

    def ask(self, id: str | None, name: str | None) -> str:
        """The call's id, which is made up if it has none."""
        id = self._id(id)
        self._waiting[self._count] = id
        for key in _keys(id, name):
            self._queues[key].append(self._count)
        return id

    def answer(self, id: str | None, name: str | None) -> str:
        for key in _keys(id, name):
            queue = self._queues.get(key)
            while queue:
                if found := self._waiting.pop(queue.popleft(), None):
                    return found
        return self._id(id)

    def _id(self, id: str | None) -> str:
        self._count += 1
        return id or f"unnamed_call_{self._count}"


def _keys(id: str | None, name: str | None) -> list[tuple[str, str | None]]:
    return [("id", id), ("name", name or ""), ("order", "")]
