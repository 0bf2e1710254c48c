from blockproof import ClientSuite


class TestTinyClaude(ClientSuite):
    dialects = ["anthropic"]
