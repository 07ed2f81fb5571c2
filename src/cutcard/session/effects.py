"""What a session asks its host to do."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cutcard.session.events import Send
from cutcard.session.messages import Message
from cutcard.store.save import Save, Write
from cutcard.workers.job_queue import Job


class Commit(NamedTuple):
    """It comes first. If it fails, the host drops the new state and sends `NotSaved`."""

    writes: Sequence[Write]


class Read(NamedTuple):
    """Run it on the save, on another thread if there is one, and send the message that it gives."""

    function: Callable[[Save], Message]


class Work(NamedTuple):
    """Have these jobs done, in this order, in place of any earlier ones. Send each `JobDone`."""

    jobs: tuple[Job, ...] = ()
    is_urgent: bool = False


class Wake(NamedTuple):
    """Send a `Tick` at this time, in place of any earlier one."""

    time: float | None


Effect = Commit | Send | Read | Work | Wake
