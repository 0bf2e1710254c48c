"""Short ways to find and change things in JSON and in a conversation."""

from msgspec.structs import replace

from blockproof import ToolResultBlock


def nodes(tree, *keys, **values):
    """The objects anywhere in the tree that have these keys, and these values."""
    inside = tree.values() if isinstance(tree, dict) else tree if type(tree) is list else ()
    fits = isinstance(tree, dict) and tree.keys() >= set(keys) and values.items() <= tree.items()
    return [tree] * fits + [node for value in inside for node in nodes(value, *keys, **values)]


def drop(tree, *keys):
    for node in nodes(tree):
        for key in keys:
            node.pop(key, None)


def rewrite(tree, key, change):
    for node in nodes(tree, key):
        node[key] = change(node[key])


def remove(tree, unwanted):
    """Take the objects that are unwanted out of every list."""
    for node in nodes(tree):
        for items in (value for value in node.values() if type(value) is list):
            items[:] = [item for item in items if not (type(item) is dict and unwanted(item))]


def split_turns(turns, field, key):
    """Give each block that has the key a turn of its own."""
    split = []
    for turn in turns:
        places = [i for i, block in enumerate(turn[field]) if key in block][1:]
        for start, end in zip([0, *places], [*places, None], strict=True):
            split.append(turn | {field: turn[field][start:end]})
    turns[:] = split


def with_blocks(call, change):
    """The call with each message's list of blocks changed."""
    return replace(call, messages=[replace(m, blocks=change(m.blocks)) for m in call.messages])


def each(holder, kind, change):
    """A call or a reply with each block of a kind changed. `None` takes the block out."""

    def changed(blocks):
        blocks = [
            replace(b, content=tuple(changed(b.content))) if type(b) is ToolResultBlock else b
            for b in blocks
        ]
        return [new for b in blocks if (new := change(b) if isinstance(b, kind) else b)]

    if hasattr(holder, "blocks"):
        return replace(holder, blocks=changed(holder.blocks))
    return with_blocks(holder, changed)


def without(holder, kind):
    return each(holder, kind, lambda _: None)


def with_options(call, **options):
    return replace(call, options=replace(call.options, **options))


def with_usage(reply, **counts):
    return replace(reply, usage=replace(reply.usage, **counts))


def blocks_of(call, kind):
    return [block for m in call.messages for block in m.blocks if isinstance(block, kind)]
