"""A gateway that is started from a command, and that ends with the run."""

import os
import socket
import threading
import time
from contextlib import suppress

from blockproof.conformance.adapters.contract import AdapterError
from blockproof.conformance.adapters.process.child import Child


class GatewayProcess(Child):
    """Raises `AdapterError`, with what the gateway wrote to stderr, wherever it is at fault."""

    def __init__(self, words: list[str], upstream: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port: int = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self._port}"
        port = str(self._port)
        argv = [word.replace("{port}", port).replace("{upstream}", upstream) for word in words]
        self._command, self._problem = " ".join(words), ""
        self._has_listened = self._has_failed = False
        self._earlier_stderr = ""
        try:
            super().__init__(argv, os.getcwd())
        except OSError as error:
            raise AdapterError(f"Cannot start the gateway {argv[0]!r}: {error.strerror}") from None
        threading.Thread(target=self._drop_stdout, daemon=True).start()

    def wait_until_listening(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self._problem or not (self._has_listened or self._listens()):
            if self._process.poll() is not None:
                self._fail(f"{self._ending()} before it listened")
            if time.monotonic() > deadline:
                self._fail(f"did not listen on {self.url} in {seconds:g} s (3 times --timeout)")
            time.sleep(0.02)
        self._has_listened = True

    def require_running(self, case: str) -> None:
        """One death is one problem, however many cases come after it."""
        if not self._has_failed:  # one that dies of its first request listens a moment longer
            self._has_failed = True
            self._ending()
        if self._problem or not self._listens():
            running = self._process.poll() is None and self._ending().startswith("closed")
            self._fail(f"{'stopped listening' if running else self._ending()} in {case}")

    def forget_stderr(self) -> None:
        """A death may show only in the case after the one that caused it."""
        self._earlier_stderr = self.stderr() or self._earlier_stderr
        super().forget_stderr()

    def close(self) -> None:
        self._process.terminate()  # so that it may stop what no signal of ours reaches
        super().close()

    def _listens(self) -> bool:
        try:
            socket.create_connection(("127.0.0.1", self._port), 1).close()
        except OSError as error:
            return self._has_listened and isinstance(error, TimeoutError)  # it is only busy
        return True

    def _fail(self, what: str) -> None:
        if not self._problem:
            stderr = self.kill() or self._earlier_stderr
            said = f"Its stderr:\n{stderr}" if stderr else "Its stderr is empty."
            self._problem = f"The gateway `{self._command}` {what}. {said}"
        raise AdapterError(self._problem)

    def _drop_stdout(self) -> None:
        """A full pipe would stop a gateway that logs each request."""
        with suppress(OSError, ValueError):
            while self._stdout.read(1 << 16):
                pass
