"""A child process that answers a line with a line, and that never outlives its parent."""

import os
import selectors
import signal
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

from blockproof.conformance.adapters.environment import offline

MAX_LINE = 64 << 20
_STDERR_KEPT = 2000
_CHUNK = 1 << 16
_POLL = 0.1
_GRACE = 1.0
# It leads the child's process group, and its stdin closes however we end, even by SIGKILL.
_WATCHDOG = ["/bin/sh", "-c", "read _; kill -s KILL 0"]


class Silent(Exception):
    """No line came back. The message says what the process did instead."""


class Exited(Silent):
    """The process ended, or closed its stdout."""


class Child:
    def __init__(self, argv: Sequence[str], folder: str) -> None:
        """Raises `OSError` if the command cannot be started."""
        self._watchdog = Popen(
            _WATCHDOG, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0
        )
        try:
            self._process = Popen(
                argv,
                bufsize=0,
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                cwd=folder,
                env=offline(),
                process_group=self._watchdog.pid,
            )
        except OSError:
            self._watchdog.communicate()
            raise
        assert self._process.stdin
        assert self._process.stdout
        self._stdin, self._stdout = self._process.stdin, self._process.stdout
        os.set_blocking(self._stdin.fileno(), False)
        self.killed = False
        self.unread = bytearray()
        """Output past the last line that was asked for."""
        self._stderr = b""
        self._drain = threading.Thread(target=self._keep_stderr, daemon=True)
        self._drain.start()

    def ask(self, line: bytes, timeout: float = float("inf")) -> bytes:
        """Write a line and read one. Neither a full pipe nor a dead process blocks it."""
        deadline, unsent = time.monotonic() + timeout, self._write(memoryview(line))
        with selectors.PollSelector() as selector:
            selector.register(self._stdout, selectors.EVENT_READ)
            if unsent:
                selector.register(self._stdin, selectors.EVENT_WRITE)
            complete = b"\n" in self.unread
            while not complete:
                ready = [key.fileobj for key, _ in selector.select(_POLL)]
                if self._stdin in ready and not (unsent := self._write(unsent)):
                    selector.unregister(self._stdin)
                if self._stdout in ready:
                    complete = self._read()
                elif self._process.poll() is not None:  # its own child may hold the pipe open
                    raise Exited(self._ending())
                if not complete and time.monotonic() > deadline:
                    raise Silent(f"gave no reply in {timeout:g} s")
        answer, _, self.unread = self.unread.partition(b"\n")
        return bytes(answer)

    def kill(self) -> str:
        """End the process and all that it started, from any thread. Returns its last stderr."""
        if not self.killed:
            self.killed = True
            os.killpg(self._watchdog.pid, signal.SIGKILL)
            self._process.kill()  # it may have left the group
            self._process.wait()
            self._watchdog.communicate()
        self._drain.join(_GRACE)
        return self.stderr()

    def stderr(self) -> str:
        return self._stderr.decode(errors="replace").strip()

    def forget_stderr(self) -> None:
        self._stderr = b""

    def close(self) -> None:
        """Let the process end by itself, as its stdin closes, before killing what is left."""
        self._stdin.close()
        try:
            with suppress(TimeoutExpired):
                self._process.wait(_GRACE)
        finally:
            self.kill()
            self._stdout.close()

    def _write(self, data: memoryview) -> memoryview:
        try:
            return data[self._stdin.write(data) or 0 :]
        except BrokenPipeError:  # reading tells why
            return data[:0]

    def _read(self) -> bool:
        chunk = self._stdout.read(_CHUNK)
        if not chunk:
            raise Exited(self._ending())
        self.unread += chunk
        if len(self.unread) > MAX_LINE:
            raise Silent(f"wrote a line of over {MAX_LINE >> 20} MiB")
        return b"\n" in chunk

    def _ending(self) -> str:
        try:
            status = self._process.wait(_GRACE)
        except TimeoutExpired:
            return "closed its stdout"
        return f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"

    def _keep_stderr(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            while chunk := pipe.read(_CHUNK):
                self._stderr = (self._stderr + chunk)[-_STDERR_KEPT:]
