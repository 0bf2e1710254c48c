import json

import pytest

from blockproof.providers.openai_chat import dialect
from blockproof.reference.events import Usage
from blockproof.reference.http import HttpResponse


@pytest.mark.parametrize(("prompt", "uncached"), [(130, 30), (100, 0), (30, 30)])
def test_a_prompt_count_below_the_cached_count_cannot_include_it(prompt, uncached):
    usage = {"prompt_tokens": prompt, "prompt_tokens_details": {"cached_tokens": 100}}
    choice = {"message": {"content": "hi"}, "finish_reason": "stop"}
    body = json.dumps({"choices": [choice], "usage": usage}).encode()
    assert dialect.read_response(HttpResponse(200, {}, body)).usage == Usage(uncached, 0, 100)
