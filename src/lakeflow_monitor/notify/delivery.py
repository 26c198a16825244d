"""Sends to every address at once, so that one which is slow or down delays no other."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

from lakeflow_monitor.notify.channels import Channel, Message, SendError

# Enough to single out two alerts of the largest digest. A service that refuses everything gets no more requests.
MOST_SPLITS = 16


class Outcome(NamedTuple):
    channel: Channel
    message: Message
    failure: SendError | None


def deliver(outbox: dict[Channel, list[Message]], timeout: float) -> Iterator[list[Outcome]]:
    """Gives each message's outcome as soon as it is known, with any others that came while the caller was busy."""
    # None ends an address's outcomes.
    outcomes: SimpleQueue[Outcome | None] = SimpleQueue()

    def run(channel: Channel) -> None:
        try:
            for outcome in send_in_order(channel, outbox[channel], timeout):
                outcomes.put(outcome)
        finally:
            outcomes.put(None)

    for channel in outbox:
        Thread(target=run, args=[channel], daemon=True).start()
    sending = len(outbox)
    while sending:
        ready = [outcomes.get()]
        ready += [outcomes.get() for _ in range(outcomes.qsize())]
        sending -= ready.count(None)
        yield [outcome for outcome in ready if outcome]


def send_in_order(channel: Channel, messages: list[Message], timeout: float) -> Iterator[Outcome]:
    """A digest whose content is refused goes again in halves, so that one alert delays only itself."""
    waiting, splits = deque(messages), 0
    while waiting:
        message = waiting.popleft()
        failure = attempt(partial(channel.send, message, timeout), timeout)
        if failure and failure.is_about_content and len(message.notices) > 1 and splits < MOST_SPLITS:
            middle, splits = len(message.notices) // 2, splits + 1
            waiting.extendleft(map(channel.message, (message.notices[middle:], message.notices[:middle])))
            continue
        yield Outcome(channel, message, failure)
        if failure and not failure.is_about_message:
            behind = SendError("It waits behind an earlier message to this address.")
            yield from (Outcome(channel, each, behind) for each in waiting)
            return


def attempt(send: Callable[[], None], timeout: float) -> SendError | None:
    """A socket's timeout does not end an answer that trickles in. A daemon thread can be left behind."""
    result: SimpleQueue[SendError | None] = SimpleQueue()

    def run() -> None:
        try:
            send()
        except SendError as failure:
            result.put(failure)
        except Exception as error:  # Its text may hold the address.
            advice = f"Sending failed with {type(error).__name__}. Check the address."
            result.put(SendError(advice, is_about_message=True, is_about_content=True))
        else:
            result.put(None)

    Thread(target=run, daemon=True).start()
    try:
        return result.get(timeout=timeout)
    except Empty:
        return SendError.no_answer()
