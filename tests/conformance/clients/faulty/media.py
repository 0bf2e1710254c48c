"""Clients that lose or mislabel images and files."""

from base64 import b64encode

from blockproof import FileBlock, ImageBlock, TextBlock
from tests.conformance.clients.bug import ANTHROPIC, BEDROCK, CHAT, GEMINI, RESPONSES, bug
from tests.conformance.clients.changed import Modest, sent_with
from tests.conformance.clients.edits import (
    blocks_of,
    drop,
    each,
    nodes,
    remove,
    rewrite,
    with_blocks,
    without,
)


@bug(
    ANTHROPIC,
    "media/mislabelled-image",
    "image-type-matches",
    report="https://github.com/BerriAI/litellm/issues/24900",
    guard=True,
)
def declared_type_trusted(body, call):
    for source, given in zip(nodes(body, "media_type"), blocks_of(call, ImageBlock), strict=True):
        source["media_type"] = given.media_type


@bug(
    CHAT,
    "media/result-image",
    "content.media-lost",
    report="https://github.com/OpenHands/OpenHands/issues/7700",
)
def image_inside_tool_message(body):
    *_, before, last = [{}, *body["messages"]]
    if before.get("role") == "tool" and nodes(last, type="image_url"):
        text = before["content"]
        parts = [{"type": "text", "text": text}] if type(text) is str else text
        before["content"] = [*parts, *nodes(last, type="image_url")]
        remove(last, lambda part: part.get("type") == "image_url")
        if not last["content"]:
            body["messages"].pop()


@bug(CHAT, "media/result-image-after-text", "content.media-lost")
def image_inside_tool_message_after_text(body):
    if any(message.get("content") for message in nodes(body, role="assistant")):
        image_inside_tool_message.change(body)


@bug(
    BEDROCK,
    "media/pdf-odd-name",
    "document-name-pattern",
    report="https://github.com/vercel/ai/issues/20365",
    guard=True,
)
def file_name_not_cleaned(body, call):
    for document, given in zip(nodes(body, format="pdf"), blocks_of(call, FileBlock), strict=True):
        document["name"] = given.name


@bug(ANTHROPIC, "media/image", "content.media-lost")
def image_dropped(call):
    return without(call, ImageBlock)


@bug(RESPONSES, "media/result-image", "content.media-lost")
def result_media_dropped(body):
    remove(nodes(body, "output"), lambda part: part.get("type") == "input_image")


@bug(CHAT, "media/result-image", "content.media-as-text")
def image_as_base64_text(call):
    return each(call, ImageBlock, lambda b: TextBlock(b64encode(b.data).decode()) if b.data else b)


@bug(GEMINI, "media/jpeg", "content.media-type")
def every_image_is_png(body):
    rewrite(body, "mimeType", lambda _: "image/png")


@bug(ANTHROPIC, "media/result-jpeg", "image-type-matches")
def result_image_is_png(body):
    rewrite(nodes(body, type="tool_result"), "media_type", lambda _: "image/png")


@bug(BEDROCK, "media/jpeg", "media-format")
def jpg_as_format(body):
    rewrite(body, "format", lambda name: name.replace("jpeg", "jpg"))


@bug(GEMINI, "media/pdf", "content.altered")
def bytes_encoded_twice(body):
    rewrite(body, "data", lambda data: b64encode(data.encode()).decode())


@bug(ANTHROPIC, "media/images-between-text", "content.order")
def images_moved_to_the_end(call):
    return with_blocks(call, lambda blocks: sorted(blocks, key=lambda b: type(b) is ImageBlock))


@bug(ANTHROPIC, "media/text-file", "document-type-supported")
def text_file_as_base64_document(body):
    for source in nodes(body, media_type="text/plain"):
        source |= {"type": "base64", "data": b64encode(source["data"].encode()).decode()}


@bug(BEDROCK, "media/pdfs-same-name", "document-name-unique", guard=True, adapter=Modest)
def one_name_for_all_documents(body):
    for document in nodes(body, format="pdf"):
        document["name"] = "document"


@bug(BEDROCK, "media/pdf-alone", "document-has-text", guard=True)
def document_without_text(body):
    for message in body["messages"]:
        message["content"] = nodes(message, "document") or message["content"]


@bug(CHAT, "media/pdf", "file-complete")
def file_part_without_name(body):
    drop(body, "filename")


@bug(RESPONSES, "media/pdf", "file-data-is-data-url")
def file_data_as_bare_base64(body):
    rewrite(body, "file_data", lambda url: url.partition(",")[2])


@bug(RESPONSES, "media/pdf", "file-url-not-inline")
def inline_data_as_file_url(body):
    for part in nodes(body, "file_data"):
        part["file_url"] = part.pop("file_data")


@bug(CHAT, "media/parallel-result-images", "call-answered")
def media_between_results(body):
    if nodes(body, role="tool"):
        body["messages"].insert(-1, body["messages"].pop())


@bug(
    GEMINI,
    "media/signed-image-url",
    "content.media-type",
    report="https://github.com/BerriAI/litellm/pull/17976",
)
def type_taken_from_the_end_of_a_url(body):
    for file in nodes(body, "fileUri"):
        file["mimeType"] = "image/" + file["fileUri"].rpartition(".")[2]


@bug(RESPONSES, "media/signed-pdf-url", "content.altered")
def url_escaped_again(body):
    rewrite(body, "file_url", lambda url: url.replace("%", "%25"))


@bug(GEMINI, "media/video-url", "content.media-type")
def every_link_is_an_image(body):
    rewrite(nodes(body, "fileUri"), "mimeType", lambda _: "image/jpeg")


@bug(BEDROCK, "media/docx", "content.media-type")
def every_document_is_a_pdf(body):
    rewrite(nodes(body, "document"), "format", lambda _: "pdf")


@bug(GEMINI, "media/json-file", "content.media-lost")
def unlisted_types_skipped(call):
    return each(call, FileBlock, lambda file: None if "json" in file.media_type else file)


@bug(GEMINI, "media/drawn-images", "image-signed", report="https://github.com/vercel/ai/pull/10462")
def image_signature_dropped(events):
    drop(nodes(events, "inlineData"), "thoughtSignature")


@bug(
    GEMINI,
    "media/drawn-images",
    "details.served",
    report="https://github.com/crmne/ruby_llm/commit/0f0ba2d",
)
def image_beside_text_dropped(events):
    if any(part["text"] for part in nodes(events, "text")):
        drop(events, "inlineData")


def _size_unchecked(call):
    """Gets past the reference's refusal, by putting the real images back on the wire."""
    small = {}

    def shrunk(image):
        sizeless = image.data[:16] + bytes(8) + image.data[24:]
        small[b64encode(sizeless).decode()] = b64encode(image.data).decode()
        return ImageBlock(sizeless, image.media_type)

    def restored(body):
        for key in ("data", "bytes"):
            rewrite(body, key, lambda text: small.get(text, text))

    return sent_with(each(call, ImageBlock, shrunk), restored)


@bug(BEDROCK, "media/result-oversized-image", "image-dimensions", guard=True)
def oversized_screenshot_passed_on(send, call):
    return _size_unchecked(call)


@bug(ANTHROPIC, "media/oversized-among-many", "image-dimensions", guard=True)
def lower_limit_for_many_unknown(send, call):
    return _size_unchecked(call)


@bug("openai-responses", "media/image-id", "content.media-type")
def every_upload_sent_as_a_file(body):
    for part in nodes(body, type="input_image"):
        if id := part.get("file_id"):
            part.clear()
            part.update(type="input_file", file_id=id)


@bug(
    ANTHROPIC,
    "media/result-text-file",
    "content.media-lost",
    report="https://github.com/google/adk-go/issues/1391",
)
def only_pdf_files_kept_in_a_result(call):
    return each(call, FileBlock, lambda file: file if "pdf" in file.media_type else None)


@bug(
    GEMINI,
    "media/webm",
    "content.media-type",
    report="https://github.com/steipete/oracle/pull/332",
)
def unlisted_format_sent_as_plain_bytes(body):
    for blob in nodes(body, mimeType="video/webm"):
        blob["mimeType"] = "application/octet-stream"
