"""Sends to every address at once, so that one which is slow or down delays no other."""

from collections.abc import Callable, Iterator
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

from lakeflow_monitor.notify.channels import Channel, Message, SendError


class Outcome(NamedTuple):
    channel: Channel
    message: Message
    failure: SendError | None


def deliver(outbox: dict[Channel, list[Message]], timeout: float) -> Iterator[list[Outcome]]:
    """Gives each message's outcome as soon as it is known, with any others that came while the caller was busy."""
    outcomes: SimpleQueue[Outcome] = SimpleQueue()

    def send_in_order(channel: Channel) -> None:
        is_down = False
        for message in outbox[channel]:
            if is_down:
                failure: SendError | None = SendError("It waits behind an earlier message to this address.")
            else:
                failure = attempt(partial(channel.send, message, timeout), timeout)
                is_down = failure is not None and not failure.is_about_message
            outcomes.put(Outcome(channel, message, failure))

    for channel in outbox:
        Thread(target=send_in_order, args=[channel], daemon=True).start()
    remaining = sum(map(len, outbox.values()))
    while remaining:
        ready = [outcomes.get()]
        ready += [outcomes.get() for _ in range(outcomes.qsize())]
        remaining -= len(ready)
        yield ready


def attempt(send: Callable[[], None], timeout: float) -> SendError | None:
    """A socket's timeout does not end an answer that trickles in. A daemon thread can be left behind."""
    result: SimpleQueue[SendError | None] = SimpleQueue()

    def run() -> None:
        try:
            send()
        except SendError as failure:
            result.put(failure)
        except Exception as error:  # Its text may hold the address.
            result.put(SendError(f"Sending failed with {type(error).__name__}. Check the address."))
        else:
            result.put(None)

    Thread(target=run, daemon=True).start()
    try:
        return result.get(timeout=timeout)
    except Empty:
        return SendError.no_answer()
