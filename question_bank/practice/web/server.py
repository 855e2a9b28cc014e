"""Serve the page on the loopback address."""

import logging
import socket
from contextlib import suppress

import waitress

from question_bank.practice.study import Study
from question_bank.practice.web.app import Page

LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """On `port`, or on any free one if that cannot be had."""
    with suppress(OSError):
        return socket.create_server((LOOPBACK, port))
    return socket.create_server((LOOPBACK, 0))


def serve(study: Study, listener: socket.socket) -> None:
    """Until Ctrl+C. One thread does the work, since mpmath keeps global state."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(Page(study), sockets=[listener], threads=1, _quiet=True)
