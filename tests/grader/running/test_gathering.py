import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.running.gathering import gathered


@pytest.mark.skipif(sys.platform != "linux", reason="Only a fork server's replies are gathered.")
def test_short_and_long_replies_arrive_whole_before_the_child_ends():
    lines = [b"[]\n", b"x" * 3_000_000 + b"\n", b"[1]\n"]
    ours, theirs = socket.socketpair()
    with ThreadPoolExecutor() as threads, ours, gathered(ours) as replies:
        with theirs:
            threads.submit(theirs.sendall, b"".join(lines))
            assert [replies.readline() for _ in lines] == lines
        assert replies.readline() == b""
