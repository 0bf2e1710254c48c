// A call's messages as `ai` takes them, and its result as blocks. Nothing is repaired on the way.
import { routeOf, routes, Unsupported } from "./providers.js";

export function toMessages(call) {
  const named = (m) => m.blocks.filter((b) => b.type === "tool_use").map((b) => [b.id, b.name]);
  const toolNames = new Map(call.messages.flatMap(named));
  const route = routeOf(call);
  return call.messages.flatMap((message) => {
    for (const [id, name] of named(message)) toolNames.set(id, name); // an id may be used again
    const issuer = message.issuer === call.dialect ? route : routes[message.issuer];
    const messages = message.native ?? fromBlocks(message, toolNames, issuer);
    const marker = message.cache && route.cache?.(message.cache);
    if (marker) messages.at(-1).providerOptions = { [route.key]: marker };
    return messages;
  });
}

// A system message holds one string, and tool results have a role of their own.
function fromBlocks({ role, blocks }, toolNames, issuer) {
  if (role === "system") return blocks.map((block) => ({ role, content: toText(block) }));
  const messages = [];
  for (const block of blocks) {
    const own = block.type === "tool_result" ? "tool" : role;
    if (messages.at(-1)?.role !== own) messages.push({ role: own, content: [] });
    messages.at(-1).content.push(toPart(block, toolNames, issuer));
  }
  return messages.length ? messages : [{ role, content: [] }];
}

function toPart(block, toolNames, issuer) {
  switch (block.type) {
    case "image":
      return { type: "image", image: toSource(block), mediaType: block.media_type };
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
      const signed = (block.signature || block.data) && issuer?.signed?.(block);
      const providerOptions = signed ? { [issuer.key]: signed } : undefined;
      return { type: "reasoning", text: block.text ?? "", providerOptions };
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
    if (block.url) return { type: `${block.type}-url`, url: block.url };
    if (block.file_id) {
      return { type: block.type === "image" ? "image-file-id" : "file-id", fileId: block.file_id };
    }
    return { type: `${block.type}-data`, ...toFile(block) };
  }
  return { type: "text", text: toText(block) };
}

function toFile(block) {
  return { data: toSource(block), mediaType: block.media_type, filename: block.name || undefined };
}

// The id of an upload stands in place of the data.
function toSource({ data, url, file_id }) {
  return url ? new URL(url) : file_id || data;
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
  return [
    { ...call, ...(isObject ? { input: part.input } : { unparsed: JSON.stringify(part.input) }) },
  ];
}
