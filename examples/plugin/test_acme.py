import pytest
from acme_dialect.client import AcmeClient, PlaceBlock

from blockproof import Case, ClientSuite, EncoderSuite, ReferenceAdapter, Turn
from blockproof.conformance.build import text


class AcmeAdapter(ReferenceAdapter):
    as_text = ["image", "file"]
    unsupported = ["tools", "thinking", "max-tokens", "temperature", "top-p", "output-schema"]


@pytest.fixture(scope="session")
def llm_client():
    return AcmeAdapter()


PLACE = Case(
    "acme/place",
    why="A place must arrive as it was given.",
    turns=[Turn(send=[text("what is here?"), PlaceBlock(35.7, 139.7)], reply=[text("Tokyo")])],
)


class TestAcme(ClientSuite):
    dialects = ["acme"]
    cases = [*ClientSuite.cases, PLACE]


class TestAcmeEncoders(EncoderSuite):
    dialects = ["acme"]

    def make_client(self, dialect):
        return AcmeClient()
