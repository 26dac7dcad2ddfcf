"""Running each request's work so that no client holds up another."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar, cast

from anyio import CancelScope, CapacityLimiter, Semaphore, create_task_group, from_thread, to_thread
from starlette.requests import ClientDisconnect, Request

T = TypeVar("T")
# A job that was given up frees its turn at once, but takes a while to stop. So many may linger in each queue.
_LINGERING = 2


class Queues:
    """One kind of work. A job waits only for others whose size has as many digits as its own."""

    def __init__(self, at_once: int) -> None:
        self._turns: dict[int, Semaphore] = defaultdict(lambda: Semaphore(at_once))
        self._threads: dict[int, CapacityLimiter] = defaultdict(lambda: CapacityLimiter(at_once + _LINGERING))

    async def run(self, job: Callable[[], T], size: int, request: Request) -> T:
        """Run a job in a thread, and give it up if the client leaves. The request's body must have been read."""
        failure: Exception = ClientDisconnect()
        async with create_task_group() as group:
            group.start_soon(_cancel_on_leaving, request, group.cancel_scope)
            try:
                async with self._turns[digits := len(str(size))]:
                    return await to_thread.run_sync(job, abandon_on_cancel=True, limiter=self._threads[digits])
            except Exception as error:
                failure = error  # Raised in here, it would come out wrapped in an ExceptionGroup.
            finally:
                group.cancel_scope.cancel()
        raise failure


async def _cancel_on_leaving(request: Request, scope: CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    scope.cancel()


def stoppable(tool: T) -> T:
    """The same object, but using it ends a job that was given up. A thread cannot be stopped from outside."""

    class Stoppable:
        def __getattr__(self, name: str) -> Any:
            from_thread.check_cancelled()
            return getattr(tool, name)

    return cast(T, Stoppable())
