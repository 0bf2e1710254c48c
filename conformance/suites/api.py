"""The public names that need pytest. Each is also `blockproof.<name>`."""

from blockproof.conformance.suites.client import ClientSuite
from blockproof.conformance.suites.encoders import EncoderSuite
from blockproof.conformance.suites.gateway.suite import GatewaySuite
from blockproof.conformance.suites.properties.suite import PropertySuite
from blockproof.conformance.suites.replay.suite import ReplaySuite
from blockproof.conformance.suites.snapshots.suite import SnapshotSuite

__all__ = [
    "ClientSuite",
    "EncoderSuite",
    "GatewaySuite",
    "PropertySuite",
    "ReplaySuite",
    "SnapshotSuite",
]
