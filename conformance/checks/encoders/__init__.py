"""The invariants of a client with one encoder for each kind of block."""

from collections.abc import Callable, Iterable

from blockproof.conformance.checks.encoders import kinds, state
from blockproof.conformance.checks.encoders.subject import Subject
from blockproof.reference.rules import Finding

INVARIANTS: dict[str, Callable[[Subject], Iterable[Finding]]] = {
    "every-kind": kinds.every_kind,
    "text-is-wrapped": kinds.text_is_wrapped,
    "native-is-not-wrapped": kinds.native_is_not_wrapped,
    "results-use-encoders": kinds.results_use_encoders,
    "object-raises": kinds.object_raises,
    "unknown-kind-raises": kinds.unknown_kind_raises,
    "signature-unchanged": kinds.signature_unchanged,
    "stateless": state.stateless,
    "unshared": state.unshared,
    "thread-safe": state.thread_safe,
}
