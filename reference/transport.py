"""The reference's only I/O: send a conversation over HTTP and read the reply."""

from collections.abc import Iterator

import urllib3

from blockproof.reference.client import AbstractLLMClient
from blockproof.reference.completion import Completion, accumulate
from blockproof.reference.conversation import Conversation
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import DecodeError
from blockproof.reference.events import Event
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.objects import lower_objects
from blockproof.reference.registry import on_host


class Connection:
    """Sends with one client, in one dialect. Threads may share it. It never retries."""

    def __init__(
        self,
        dialect: Dialect,
        api_key: str = "",
        client: AbstractLLMClient | None = None,
        timeout: float = 600,
    ) -> None:
        self.dialect = dialect
        self.client = client or dialect.client()
        self._api_key = api_key
        self._pool = urllib3.PoolManager(maxsize=8, retries=False, timeout=timeout)

    def send(self, base_url: str, conversation: Conversation) -> Completion:
        """Raises `Unsupported` before sending, and `ProviderError` or `DecodeError` after."""
        return accumulate(self.events(base_url, conversation))

    def events(self, base_url: str, conversation: Conversation) -> Iterator[Event]:
        conversation = lower_objects(conversation)
        elsewhere = conversation.host not in ("", self.dialect.host.name)
        dialect = on_host(self.dialect, conversation.host) if elsewhere else self.dialect
        http = dialect.write_request(conversation, base_url, self._api_key, self.client)
        return self.exchange(http, dialect)

    def exchange(self, http: HttpRequest, dialect: Dialect | None = None) -> Iterator[Event]:
        dialect = dialect or self.dialect
        response = self._pool.urlopen(
            http.method,
            http.url,
            body=http.body,
            headers=http.headers,
            preload_content=False,
            redirect=False,
        )
        try:
            if response.status >= 300:
                headers = {name.lower(): value for name, value in response.headers.items()}
                yield dialect.read_error(HttpResponse(response.status, headers, response.data))
            else:
                content_type = response.headers.get("content-type", "")
                yield from dialect.read_events(content_type, response.stream())
        except urllib3.exceptions.ProtocolError as error:
            raise DecodeError(f"the connection was cut during the reply: {error}") from error
        finally:
            response.close()  # a reply that was read to its end has given its connection back
