"""The environment that a client under test sees: no real key, and no reason to call out."""

import os
from collections.abc import Callable, Mapping

from blockproof.cassettes.credentials import DUMMY, WITHHELD, is_credential_variable

DUMMY_KEY = "blockproof-dummy-key"

_VENDORS = "ANTHROPIC AZURE AZURE_OPENAI DEEPSEEK GEMINI GOOGLE GOOGLE_GENERATIVE_AI GROQ MISTRAL"
_VENDORS += " OLLAMA OPENAI OPENROUTER XAI"
# Libraries read these as they are imported, and would otherwise call out or look for real keys.
OFFLINE = {f"{vendor}_API_KEY": DUMMY_KEY for vendor in _VENDORS.split()} | {
    "AWS_ACCESS_KEY_ID": "blockproof-dummy-id",
    "AWS_SECRET_ACCESS_KEY": DUMMY_KEY,
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "HF_HUB_OFFLINE": "1",
    "LANGSMITH_TRACING": "false",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_LOCAL_AUTOROUTER_PRESETS": "True",
    "LITELLM_LOCAL_BLOG_POSTS": "True",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_POLICY_TEMPLATES": "True",
    "NO_GCE_CHECK": "true",  # google-auth would ask the metadata server
    "OTEL_SDK_DISABLED": "true",
    "PYDANTIC_AI_NO_VERSION_CHECK": "1",
}
# A dummy in one of these would change how a client signs in, so they are removed.
_REMOVED = ("_AUTH_TOKEN", "_AD_TOKEN", "_CREDENTIALS", "_CUSTOM_HEADERS")
_REMOVED_FROM_AWS = ("PROFILE", "TOKEN", "AWS_CONTAINER_")
_NO_PROVIDERS = ("PASSWORD", "PASSWD", "CONNECTION_STRING")  # a fixture may need its database
_LOOPBACK = ["127.0.0.1", "localhost", "::1"]


def offline() -> dict[str, str]:
    """This process's environment as a client may see it."""
    seen = {}
    for name, value in os.environ.items():
        secret = is_credential_variable(name) and not name.endswith(_NO_PROVIDERS)
        if secret and not value.startswith(DUMMY):
            WITHHELD.add(value)
        aws = name.startswith("AWS_") and any(word in name for word in _REMOVED_FROM_AWS)
        if not (aws or name.endswith(_REMOVED)):
            seen[name] = DUMMY_KEY if secret and value else value
    direct = [host for n in ("no_proxy", "NO_PROXY") for host in seen.get(n, "").split(",") if host]
    no_proxy = "*" if "*" in direct else ",".join(dict.fromkeys([*direct, *_LOOPBACK]))
    return seen | OFFLINE | {"no_proxy": no_proxy, "NO_PROXY": no_proxy}


def go_offline() -> Callable[[], None]:
    """Change this process's environment, and return what undoes just those changes."""
    real, seen = dict(os.environ), offline()
    changed = [name for name in real.keys() | seen if real.get(name) != seen.get(name)]

    def take(values: Mapping[str, str]) -> None:
        for name in changed:
            if name in values:
                os.environ[name] = values[name]
            else:
                os.environ.pop(name, None)

    take(seen)
    return lambda: take(real)
