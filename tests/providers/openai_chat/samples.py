"""Builders of wire values for these tests. All of it is scripted."""

from blockproof.providers.shared.media import to_data_url

PNG = b"\x89PNG\r\n\x1a\n" + bytes(24)
PDF = b"%PDF-1.4\n%%EOF\n"
PNG_URL = to_data_url("image/png", PNG)
PDF_URL = to_data_url("application/pdf", PDF)
USER = {"role": "user", "content": "Hi"}


def body(*messages, **fields):
    return {"model": "gpt-4o", "messages": list(messages or [USER]), **fields}


def user(*parts):
    return {"role": "user", "content": list(parts)}


def call(id="a", name="f", arguments="{}"):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}


def calls(*entries, **fields):
    return {"role": "assistant", "content": None, "tool_calls": list(entries), **fields}


def result(id="a", content="ok"):
    return {"role": "tool", "tool_call_id": id, "content": content}


def tool(name="f", **fields):
    return {"type": "function", "function": {"name": name, **fields}}


def image(url=PNG_URL, **fields):
    return {"type": "image_url", "image_url": {"url": url, **fields}}


def file(**fields):
    return {"type": "file", "file": {"filename": "a.pdf", "file_data": PDF_URL, **fields}}


def closed(**properties):
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
