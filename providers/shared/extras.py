"""Where each API keeps the settings of `Options.extra`. A host lists those that it takes."""

import re
from itertools import product


def _either_spelling(**paths: str) -> dict[str, str]:
    """Google's APIs read each key in camel case and in snake case."""

    def spellings(key: str) -> dict[str, None]:
        return dict.fromkeys([key, re.sub("([A-Z])", r"_\1", key).lower()])

    return {
        name: " ".join(map(".".join, product(*map(spellings, path.split(".")))))
        for name, path in paths.items()
    }


PENALTIES = {"presence_penalty": "presence_penalty", "frequency_penalty": "frequency_penalty"}
_OPENAI = {
    "service_tier": "service_tier",
    "user": "safety_identifier user",
    "cache_key": "prompt_cache_key",
    "cache_retention": "prompt_cache_retention",
}
CHAT = _OPENAI | PENALTIES | {"seed": "seed", "verbosity": "verbosity"}
RESPONSES = _OPENAI | {
    "metadata": "metadata",
    "verbosity": "text.verbosity",
    "reasoning_summary": "reasoning.summary",
}
CLAUDE = {"user": "metadata.user_id", "reasoning_display": "thinking.display"}
INVOKE = {"betas": "anthropic_beta", "reasoning_display": "thinking.display"}
CONVERSE = {
    "metadata": "requestMetadata",
    "service_tier": "serviceTier.type",
    "guardrail": "guardrailConfig",
} | {k: f"additionalModelRequestFields.{path}" for k, path in (INVOKE | {"top_k": "top_k"}).items()}
GEMINI = _either_spelling(
    seed="generationConfig.seed", top_k="generationConfig.topK", safety="safetySettings"
)
OLLAMA = {name: f"options.{name}" for name in ("seed", "top_k", *PENALTIES)} | {
    "context_size": "options.num_ctx"
}
