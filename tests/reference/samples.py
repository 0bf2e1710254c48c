"""One block of each kind."""

from blockproof.reference.blocks import (
    FileBlock,
    ImageBlock,
    JsonBlock,
    PojoBlock,
    RedactedThinkingBlock,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)

IMAGE = ImageBlock(b"\x89PNG\r\n\x1a\n", "image/png")
FILE = FileBlock(b"%PDF-1.4", "application/pdf", "report.pdf")
SAMPLES = {
    type(block): block
    for block in (
        TextBlock("plain words"),
        JsonBlock({"key": "é"}),
        PojoBlock(range(3)),
        IMAGE,
        FILE,
        ToolDefinitionBlock("lookup", "Finds a city.", {"type": "object", "properties": {}}),
        ToolUseBlock("call1", "lookup", {"city": "Oslo"}),
        ToolResultBlock("call1", (TextBlock("found it"), IMAGE, FILE), is_error=True),
        ThinkingBlock("private thought", "c2ln"),
        RedactedThinkingBlock("b3BhcXVl"),
        SkillBlock("brevity", "Use few words."),
    )
}
