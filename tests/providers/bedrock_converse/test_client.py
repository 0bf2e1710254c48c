import copy
import json
import sys

import pytest
from botocore.validate import validate_parameters

from blockproof.providers.bedrock_converse import dialect, wire
from blockproof.providers.bedrock_converse.client import BedrockClient
from blockproof.providers.shared import aws
from blockproof.reference.blocks import (
    FileBlock,
    ImageBlock,
    JsonBlock,
    NativeBlock,
    RedactedThinkingBlock,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.completion import Completion
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.encoders import BASE_ENCODERS
from blockproof.reference.errors import Unsupported
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect
from blockproof.reference.registry import get_dialect
from tests.providers.bedrock_converse import sdk
from tests.providers.bedrock_converse.bodies import S3, media

CLAUDE, NOVA = "us.anthropic.claude-haiku-4-5-20251001-v1:0", "us.amazon.nova-2-lite-v1:0"
LLAMA = "us.meta.llama4-maverick-17b-instruct-v1:0"
ARN = "arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/abc123"
AWS = "https://bedrock-runtime.eu-west-1.amazonaws.com"
TOOL = ToolDefinitionBlock("f", "Does f.", {"type": "object", "properties": {}})
CALL = ToolUseBlock("a", "f", {"x": 1})
PNG = ImageBlock(b"\x89PNG\r\n\x1a\n...", "image/png")
PDF = FileBlock(b"%PDF-1.4", "application/pdf", "report")
STORED = NativeBlock(dialect.name, media("image", "png", S3))
THOUGHT = ThinkingBlock("Hm.", "c2ln", dialect.name)
POINT = {"cachePoint": {"type": "default"}}
HOUR = {"cachePoint": {"type": "default", "ttl": "1h"}}


def message(role):
    return lambda *blocks, cache=None: Message(
        role, [TextBlock(block) if type(block) is str else block for block in blocks], cache
    )


system, user, assistant = map(message, ("system", "user", "assistant"))


def result(*content, id="a", error=False):
    return ToolResultBlock(id, content, error)


def loop(*content, error=False):
    return user("Go."), assistant(CALL), user(result(*content, error=error))


def send(*messages, model=CLAUDE, tools=(), client=None, **options):
    """The body, once our rules and botocore's validator have found nothing in it."""
    conversation = Conversation(model, messages, tools, Options(**options))
    before = copy.deepcopy(conversation)
    http = dialect.write_request(conversation, api_key="key", client=client)
    assert conversation == before
    assert inspect(dialect, http).findings == []
    body = json.loads(http.body)
    validate_parameters(body | {"modelId": model}, operation().input_shape)
    return body


def operation():
    return sdk.client().meta.service_model.operation_model("Converse")


def contents(body):
    return [turn["content"] for turn in body["messages"]]


def test_the_known_fields_are_those_of_the_service_model():
    assert {*wire.Body.__annotations__, "modelId"} >= operation().input_shape.members.keys()


def test_system_content_and_skills_leave_the_messages():
    assert send(user("Hi.", SkillBlock("s", "Do.")), system("Be brief.")) == {
        "system": [{"text": "Skill s:\nDo."}, {"text": "Be brief."}],
        "messages": [{"role": "user", "content": [{"text": "Hi."}]}],
    }


@pytest.mark.parametrize(
    "options",
    [
        Options(True, 2000, stop=("END",), thinking=1024, tool_choice="auto"),
        Options(temperature=0, force_tool="f", output_schema={"type": "string"}),
        Options(top_p=0.5, tool_choice="required", parallel_tool_calls=False),
        Options(tool_choice="none"),
    ],
)
def test_a_request_reads_back_as_it_was_given(options):
    redacted = RedactedThinkingBlock("QUJDRA==", dialect.name)
    messages = [
        system("Be brief.", cache="1h"),
        user("Look.", PNG, PDF),
        assistant(THOUGHT, redacted, "On it.", CALL),
        user(result(TextBlock("no"), JsonBlock({"y": 2}), error=True), PNG, cache="5m"),
    ]
    conversation = Conversation(CLAUDE, messages, [TOOL], options, "bedrock")
    inspection = inspect(dialect, dialect.write_request(conversation, api_key="key"))
    assert (inspection.findings, inspection.request.conversation()) == ([], conversation)


def test_parallel_results_share_one_message_ahead_of_other_content():
    calls = assistant(CALL, ToolUseBlock("b", "f"))
    body = send(user("Go."), calls, user(result()), user("Also."), user(result(id="b")))
    assert [next(iter(block)) for block in contents(body)[2]] == [
        "toolResult",
        "toolResult",
        "text",
    ]


@pytest.mark.parametrize(
    ("block", "sent"),
    [
        (JsonBlock({"a": 1}), {"json": {"a": 1}}),
        (JsonBlock([1]), {"text": "[1]"}),
        (TextBlock(""), {"text": "(no output)"}),
    ],
)
def test_a_result_is_json_only_for_an_object_and_never_empty(block, sent):
    [[wire_result]] = contents(send(*loop(block, error=True)))[2:]
    assert wire_result == {"toolResult": {"toolUseId": "a", "content": [sent], "status": "error"}}


def test_foreign_history_is_rewritten():
    call = ToolUseBlock("call|" + "x" * 80, "files.read")
    foreign = [ThinkingBlock("Hm.", "sig", "other"), RedactedThinkingBlock("x", "other")]
    body = send(
        user("Go."), assistant(*foreign, " ", call), user(result(id=call.id)), thinking=2000
    )
    assert contents(body)[1][0] == {"text": "Hm."}
    assert "additionalModelRequestFields" not in body
    [tool] = body["toolConfig"]["tools"]
    assert tool["toolSpec"]["name"] == contents(body)[1][-1]["toolUse"]["name"]


def test_a_server_run_call_is_replayed_in_place():
    served = dialect.quirks["server-tool"].completion(Completion([TextBlock("42")])).blocks
    body = send(user("Go."), assistant(*served), user("Thanks."), model=NOVA)
    assert contents(body)[1] == [served[0].data, served[1].data, {"text": "42"}]


def test_document_names_are_cleaned_and_told_apart_and_text_is_added():
    names = ["Zoë's  résumé.pdf", "Zoe s resume", "日本語", "x" * 300]
    [content] = contents(send(user(*(FileBlock(PDF.data, PDF.media_type, n) for n in names))))
    sent = [block["document"]["name"] for block in content[:-1]]
    assert sent == ["Zoe s resume", "Zoe s resume (2)", "document", "x" * 190]
    assert content[-1] == {"text": "."}


def test_formats_come_from_the_bytes_and_the_media_type():
    jpeg, data = ImageBlock(b"\xff\xd8\xff.", "image/png"), FileBlock(b"{}", "application/json")
    [content] = contents(send(user(jpeg, data, FileBlock(b".", "video/3gpp"), "?"), model=NOVA))
    formats = [media["format"] for block in content[:3] for media in block.values()]
    assert formats == ["jpeg", "txt", "three_gp"]


def test_automatic_cache_points_end_the_system_and_the_last_user_turn():
    body = send(system("S."), user("A."), assistant("B."), user("C."), cache=True)
    assert body["system"][-1] == POINT
    assert [POINT in content for content in contents(body)] == [False, False, True]


def test_a_cache_point_stands_beside_a_result_and_keeps_its_lifetime():
    body = send(system("S."), *loop()[:2], user(result(), cache="1h"), cache=True)
    assert body["system"][-1] == contents(body)[2][1] == HOUR


def test_a_cache_point_avoids_reasoning_and_text_documents():
    notes = FileBlock(b"notes", "text/plain")
    turns = (
        user("A.", notes, cache="5m"),
        assistant("B.", THOUGHT, cache="5m"),
        assistant("C."),
        user("D."),
    )
    assert [content[1] for content in contents(send(*turns))[:2]] == [POINT, POINT]


def test_at_most_four_cache_points_are_sent():
    [content] = contents(send(*(user(str(i), cache="5m") for i in range(6)), cache=True))
    assert content.count(POINT) == 4


def test_adding_a_turn_leaves_earlier_turns_alone():
    earlier = [user(PDF), assistant(ToolUseBlock("a b", "f")), user(result(PDF, id="a b"))]
    assert contents(send(*earlier, assistant("Done."), user(PDF)))[:3] == contents(send(*earlier))


def test_each_family_gets_what_it_takes():
    assert "document" in contents(send(*loop(PDF), model=NOVA))[2][1]
    assert contents(send(assistant("Hi."), user("Hi."), model=NOVA))[0] == [{"text": "."}]
    assert len(contents(send(*loop(), user("More."), model=LLAMA, cache=True))) == 5
    assert "toolConfig" not in send(user("Hi."), model=NOVA, tools=[TOOL], tool_choice="none")
    assert "Error:" in str(send(*loop(error=True), model="writer.palmyra-x4-v1:0"))
    thought = user("A."), assistant(THOUGHT, "B."), user("C.")
    assert contents(send(*thought, model="us.deepseek.r1-v1:0"))[1] == [{"text": "B."}]


@pytest.mark.parametrize(
    ("model", "fields"),
    [
        (CLAUDE, {"thinking": {"type": "enabled", "budget_tokens": 2000}}),
        (
            "us.anthropic.claude-sonnet-5",
            {"thinking": {"type": "adaptive"}, "output_config": {"effort": "low"}},
        ),
        (NOVA, {"reasoningConfig": {"type": "enabled", "maxReasoningEffort": "low"}}),
        ("openai.gpt-oss-120b-1:0", {"reasoning_effort": "low"}),
    ],
)
def test_thinking_is_asked_for_in_the_models_own_way(model, fields):
    assert send(user("Hi."), model=model, thinking=2000)["additionalModelRequestFields"] == fields


@pytest.mark.parametrize(
    ("messages", "settings", "named"),
    [
        ([system("S.")], {}, "no block"),
        ([user(FileBlock(b".", "application/zip"))], {}, "FileBlock"),
        ([user(FileBlock(b".", "video/mp4"))], {}, "FileBlock"),
        ([user(*[PDF] * 6)], {}, "FileBlock"),
        ([user("A."), assistant(PNG), user("B.")], {}, "ImageBlock"),
        ([user(STORED)], {}, "image"),
        (loop(STORED), {}, "image"),
        ([user(ImageBlock(b"", "image/png", url="https://example.com/a.png"))], {}, "S3"),
        ([user("A.")], {"server_tools": ("web_search",)}, "server_tools"),
        ([user(THOUGHT)], {}, "ThinkingBlock"),
        ([user(NativeBlock("other", {}))], {}, "NativeBlock"),
        ([user("A."), assistant("B ")], {}, "whitespace"),
        ([user("A."), assistant("B")], {"thinking": 2000}, "final assistant"),
        ([user("A.")], {"tools": [ToolDefinitionBlock("a.b")]}, "ToolDefinitionBlock"),
        ([user("A.")], {"temperature": 1.5}, "temperature"),
        ([user("A.")], {"temperature": 0.5, "top_p": 0.5}, "top_p"),
        ([user("A.")], {"max_tokens": 0}, "max_tokens"),
        ([user("A.")], {"stop": ("\n",)}, "stop"),
        ([user("A.")], {"thinking": 100}, "thinking"),
        ([user("A.")], {"thinking": 2000, "temperature": 0}, "temperature"),
        ([user("A.")], {"thinking": 2000, "tools": [TOOL], "force_tool": "f"}, "forced"),
        ([user("A.")], {"force_tool": "g"}, "force_tool"),
        (loop(), {"model": NOVA, "tools": [TOOL], "tool_choice": "none"}, "tool_choice"),
    ],
)
def test_what_cannot_be_carried_is_refused_by_name(messages, settings, named):
    with pytest.raises(Unsupported, match=named):
        send(*messages, **settings)


def test_with_only_the_base_encoders_everything_is_text():
    class TextOnly(BedrockClient):
        def build_encoders(self):
            return BASE_ENCODERS

    body = send(user(PNG, PDF), *loop(TextBlock("ok"))[1:], tools=[TOOL], client=TextOnly())
    assert body["system"] == [{"text": TOOL.render_text()}]
    assert {key for content in contents(body) for block in content for key in block} == {"text"}
    assert "toolConfig" not in body


def request(base_url="", api_key=""):
    conversation = Conversation(ARN, [user("Hi.")], options=Options(stream=True))
    return dialect.write_request(conversation, base_url, api_key)


def test_an_arn_is_one_segment_of_the_path():
    http = request(api_key="key")
    assert http.path.count("/") == 3
    assert dialect.recognises(http)
    assert inspect(dialect, http).request.model == ARN


@pytest.mark.parametrize("ending", ["invoke", "count-tokens", "invoke-with-response-stream"])
def test_other_operations_are_not_recognised(ending):
    assert not dialect.recognises(HttpRequest("POST", f"/model/a.b/{ending}"))


def test_a_bare_body_is_told_by_its_untyped_blocks():
    assert dialect.resemblance(send(user("Hi.")))
    assert not dialect.resemblance({"messages": [{"content": [{"type": "text", "text": "Hi."}]}]})


@pytest.fixture
def dummy_aws(monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "DUMMYID")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "dummy")
    monkeypatch.delenv("AWS_PROFILE", raising=False)
    aws._session.cache_clear()
    yield
    aws._session.cache_clear()


@pytest.mark.usefixtures("dummy_aws")
class TestAuthentication:
    """The requests are only built; none is sent."""

    def test_a_key_is_a_bearer_token(self):
        assert request(AWS, "key").headers["authorization"] == "Bearer key"

    def test_without_a_key_botocore_signs_for_the_hosts_region(self):
        headers = request(AWS).headers
        scope = f"DUMMYID/{headers['x-amz-date'][:8]}/eu-west-1/bedrock/aws4_request"
        assert headers["authorization"].startswith(f"AWS4-HMAC-SHA256 Credential={scope}")

    @pytest.mark.parametrize("base_url", ["", "http://127.0.0.1:1", f"{AWS}.example"])
    def test_no_other_host_gets_a_signature(self, base_url):
        assert "authorization" not in request(base_url).headers

    def test_without_botocore_the_error_names_the_extra(self, monkeypatch):
        monkeypatch.setitem(sys.modules, "botocore.auth", None)
        with pytest.raises(Unsupported, match=r"blockproof\[aws\]"):
            request(AWS)

    def test_without_credentials_the_error_says_so(self, monkeypatch):
        monkeypatch.setattr(aws._session(), "get_credentials", lambda: None)
        with pytest.raises(Unsupported, match="no AWS credentials"):
            request(AWS)


@pytest.mark.parametrize("unset", ["text", "document", "toolResult"])
def test_a_member_that_is_null_is_not_sent_on(unset):
    body = {"messages": [{"role": "user", "content": [{unset: None, "novel": {}}]}]}
    http = HttpRequest("POST", dialect.path(CLAUDE, False), {}, json.dumps(body).encode())
    sent = BedrockClient().build_body(inspect(dialect, http).request.conversation())
    assert sent["messages"][0]["content"] == [{"novel": {}}]


def test_novas_effort_server_tools_and_stored_media_read_back():
    video = FileBlock(b"", "video/mp4", url="s3://bucket/key")
    options = Options(effort="high", server_tools=("web_search", "code_execution"))
    conversation = Conversation(NOVA, [user("Look.", video)], [], options, "bedrock")
    inspection = inspect(dialect, dialect.write_request(conversation, api_key="key"))
    assert (inspection.findings, inspection.request.conversation()) == ([], conversation)


@pytest.mark.parametrize(("model", "signed"), [(CLAUDE, True), (NOVA, False)])
def test_only_a_model_that_signs_is_given_a_signature(model, signed):
    reply = Completion([ThinkingBlock("Hm.")], model=model)
    assert bool(get_dialect(dialect.name).issue(reply, "seed").blocks[0].signature) is signed
