"""What a child does to itself before it runs a student's code. None of it needs root.

Landlock limits which files it can open. seccomp allows only the system calls that computing needs,
which closes what Landlock leaves open: sockets, signals, new processes and file metadata.
"""

import ctypes
import errno
import fcntl
import os
import resource
import sys
import termios
from collections.abc import Collection
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path

import pyseccomp as seccomp
from landlockpy import AccessFS, Ruleset, Scope

from grader.running.readable import readable_paths

MAX_FILE_BYTES = 8 * 2**20
MAX_OPEN_FILES = 64

_PRCTL = ctypes.CDLL(None).prctl
_PR_SET_SECCOMP, _MODE_FILTER = 22, ctypes.c_ulong(2)
_CLONE_THREAD = 0x10000
_ALLOWED = """
    read readv pread64 write writev pwrite64 lseek _llseek close dup dup2 dup3 fsync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect futex set_robust_list rseq
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall setitimer alarm pause
    clock_gettime clock_getres gettimeofday time times getrusage nanosleep clock_nanosleep
    poll ppoll select pselect6 sched_yield sched_getaffinity
    getpid gettid getuid geteuid getgid getegid getrandom uname sysinfo getrlimit exit exit_group
"""


class Confinement:
    """Prepared once by the fork server, and applied by each child."""

    def __init__(self, scratch: Path, packages: Collection[str], private: Collection[Path]) -> None:
        read = AccessFS.READ_FILE | AccessFS.READ_DIR
        write = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
        self._files = Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
        for path in readable_paths(packages, private):
            self._files.allow_path(path, read if path.is_dir() else AccessFS.READ_FILE)
        self._files.allow_path(os.devnull, write)
        self._files.allow_path(scratch, read | write | AccessFS.MAKE_REG | AccessFS.REMOVE_FILE)
        self._calls = _compiled(_system_calls())

    def apply(self) -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
        resource.setrlimit(resource.RLIMIT_NOFILE, (MAX_OPEN_FILES, MAX_OPEN_FILES))
        self._files.restrict()  # It also gives up new privileges, which seccomp demands.
        self._files.close()
        if _PRCTL(_PR_SET_SECCOMP, _MODE_FILTER, self._calls):
            raise OSError("seccomp was refused")
        sys.meta_path.insert(0, _Unreadable())


class _Unreadable:
    """Makes a package that cannot be read look absent, which optional imports are ready for."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if path is None and (spec := PathFinder.find_spec(name)) and spec.origin:
            try:
                os.close(os.open(spec.origin, os.O_RDONLY))
            except PermissionError:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name) from None
            except OSError:  # It is in an archive.
                pass


class _Program(ctypes.Structure):
    """The kernel's `struct sock_fprog`."""

    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def _compiled(calls: seccomp.SyscallFilter) -> object:
    """What `prctl` takes. libseccomp's own `load` would compile the filter again in every child."""
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as source:
        with os.fdopen(writing, "wb") as sink:
            calls.export_bpf(sink)
        code = source.read()
    return ctypes.byref(_Program(len(code) // 8, code))


def _system_calls() -> seccomp.SyscallFilter:
    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *conditions: seccomp.Arg) -> None:
        with suppress(OSError):  # This architecture has no such call.
            calls.add_rule(seccomp.ALLOW, name, *conditions)

    for name in _ALLOWED.split():
        allow(name)
    # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    for mask, flags in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
        allow("openat", seccomp.Arg(2, seccomp.MASKED_EQ, mask, flags))
    # Other commands lock files, or have signals sent to another process.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    allow("ioctl", seccomp.Arg(1, seccomp.EQ, termios.FIOCLEX))
    allow("madvise", seccomp.Arg(2, seccomp.LT, 100))  # From 100 on, root can poison shared pages.
    allow("prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))  # read its own
    # Threads, but no processes. clone3 hides its flags from seccomp; the C library falls back.
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    return calls
