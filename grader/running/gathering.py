"""Read a child's replies a few at a time. Waking for each would cost a tenth of a class's time."""

import io
import select
import socket
from typing import Any

PAUSE_MS = 10  # well within one tick of the watchdog
_BUFFER = 2**18
_LARGE = 2**15


def gathered(channel: socket.socket) -> io.BufferedReader:
    return io.BufferedReader(_Pausing(channel), _BUFFER)


class _Pausing(io.RawIOBase):
    """Pauses before each read, but not once the child has ended, nor while it has much to say."""

    def __init__(self, channel: socket.socket) -> None:
        self._channel, self._last = channel, 0
        self._end = select.poll()
        self._end.register(channel, select.POLLRDHUP)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._last < _LARGE:
            self._end.poll(PAUSE_MS)
        self._last = self._channel.recv_into(buffer)
        return self._last
