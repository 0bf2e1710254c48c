// A call's messages as `ai` takes them, and its result as blocks. Nothing is repaired on the way.
import { providers } from "./providers.js";

export class Unsupported extends Error {}

export function toMessages(call) {
  const calls = call.messages.flatMap((m) => m.blocks).filter((b) => b.type === "tool_use");
  const toolNames = new Map(calls.map((block) => [block.id, block.name]));
  return call.messages.flatMap((message) => {
    const messages = message.native ?? fromBlocks(message, toolNames);
    const providerOptions = message.cache && providers[call.dialect].cache?.(message.cache);
    if (providerOptions) Object.assign(messages.at(-1), { providerOptions });
    return messages;
  });
}

// A system message holds one string, and tool results have a role of their own.
function fromBlocks({ role, blocks }, toolNames) {
  if (role === "system") return blocks.map((block) => ({ role, content: toText(block) }));
  const messages = [];
  for (const block of blocks) {
    const own = block.type === "tool_result" ? "tool" : role;
    if (messages.at(-1)?.role !== own) messages.push({ role: own, content: [] });
    messages.at(-1).content.push(toPart(block, toolNames));
  }
  return messages.length ? messages : [{ role, content: [] }];
}

function toPart(block, toolNames) {
  switch (block.type) {
    case "image":
      return { type: "image", image: block.data, mediaType: block.media_type };
    case "file":
      return { type: "file", ...toFile(block) };
    case "tool_use": {
      const input = block.unparsed ?? block.input;
      return { type: "tool-call", toolCallId: block.id, toolName: block.name, input };
    }
    case "tool_result": {
      const toolName = toolNames.get(block.call_id) ?? "unknown";
      return { type: "tool-result", toolCallId: block.call_id, toolName, output: toOutput(block) };
    }
    case "thinking":
    case "redacted_thinking": {
      const signed = (block.signature || block.data) && providers[block.provider]?.signed?.(block);
      return { type: "reasoning", text: block.text ?? "", providerOptions: signed || undefined };
    }
    default:
      return { type: "text", text: toText(block) };
  }
}

function toOutput({ content, is_error }) {
  const [only = { type: "text", text: "" }] = content;
  const prefix = is_error ? "error-" : "";
  if (content.length < 2 && (only.type === "text" || only.type === "json")) {
    return { type: prefix + only.type, value: only.text ?? only.value };
  }
  if (is_error) throw new Unsupported("a failed result holds one text or JSON value");
  return { type: "content", value: content.map(toOutputPart) };
}

function toOutputPart(block) {
  if (block.type === "image" || block.type === "file") {
    return { type: `${block.type}-data`, ...toFile(block) };
  }
  return { type: "text", text: toText(block) };
}

function toFile(block) {
  return { data: block.data, mediaType: block.media_type, filename: block.name || undefined };
}

function toText(block) {
  if (block.type === "text") return block.text;
  if (block.type === "json") return JSON.stringify(block.value);
  throw new Unsupported(`ai has no part for a ${block.type} block here`);
}

export function toBlocks(part) {
  if (part.type === "text") return [{ type: "text", text: part.text }];
  if (part.type === "reasoning") return [{ type: "thinking", text: part.text }];
  if (part.type !== "tool-call" || part.providerExecuted) return [];
  const call = { type: "tool_use", id: part.toolCallId, name: part.toolName };
  // Arguments that `ai` could not parse stay a string.
  if (typeof part.input === "string") return [{ ...call, unparsed: part.input }];
  const isObject = part.input?.constructor === Object;
  return [{ ...call, ...(isObject ? { input: part.input } : { unparsed: JSON.stringify(part.input) }) }];
}
