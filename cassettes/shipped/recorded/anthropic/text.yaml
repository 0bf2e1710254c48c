version: 1
blockproof:
  format: 1
  origin: recorded
  source: llama.cpp build 9222, SmolLM2-135M-Instruct with its own chat template
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - '600'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
    body: '{"max_tokens":48,"messages":[{"role":"user","content":"What is the capital of France?"}],"model":"smollm2-135m-instruct","system":"Answer
      in one short sentence."}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: '{"id":"chatcmpl-OZaYJFhjSetdykdsBSH5ulAmkUsw4JeI","type":"message","role":"assistant","content":[{"type":"text","text":"The
        capital of France is Paris."}],"model":"smollm2-135m-instruct","stop_reason":"end_turn","stop_sequence":null,"usage":{"cache_read_input_tokens":0,"input_tokens":27,"output_tokens":8}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - '600'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
    body: "{\"max_tokens\":48,\"messages\":[{\"role\":\"user\",\"content\":\"What is the capital of France?\"},{\"role\":\"assistant\",\"content\":[{\"text\":\"The
      capital of France is Paris.\",\"type\":\"text\"}]},{\"role\":\"user\",\"content\":\"Repeat this
      word: caf\xE9 \u2615\"}],\"model\":\"smollm2-135m-instruct\",\"system\":\"Answer in one short sentence.\"}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: "{\"id\":\"chatcmpl-NMSORyPissFCNiMwb4NuVvBMHWfhmSpl\",\"type\":\"message\",\"role\":\"assistant\",\"content\":[{\"type\":\"text\",\"text\":\"The
        caf\xE9 is a popular place to eat in Paris.\"}],\"model\":\"smollm2-135m-instruct\",\"stop_reason\":\"end_turn\",\"stop_sequence\":null,\"usage\":{\"cache_read_input_tokens\":34,\"input_tokens\":19,\"output_tokens\":12}}"
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - '600'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
    body: '{"max_tokens":16,"messages":[{"role":"user","content":"Count from 1 to 100: 1, 2, 3,"}],"model":"smollm2-135m-instruct","system":"Answer
      in one short sentence."}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: '{"id":"chatcmpl-zvzus4vY95IhOBwDmW2LsyhycS9uI8tG","type":"message","role":"assistant","content":[{"type":"text","text":"That''s
        a great way to start."}],"model":"smollm2-135m-instruct","stop_reason":"end_turn","stop_sequence":null,"usage":{"cache_read_input_tokens":14,"input_tokens":25,"output_tokens":9}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - '600'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
    body: '{"max_tokens":48,"messages":[{"role":"user","content":"1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 "}],"model":"smollm2-135m-instruct","system":"Answer
      in one short sentence."}'
  response:
    status:
      code: 400
      message: Bad Request
    headers:
      content-type:
      - application/json; charset=utf-8
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: '{"error":{"code":400,"message":"request (2220 tokens) exceeds the available context size
        (1024 tokens), try increasing it","type":"exceed_context_size_error","n_prompt_tokens":2220,"n_ctx":1024}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - NOT_GIVEN
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
      x-stainless-helper-method:
      - stream
      x-stainless-stream-helper:
      - messages
    body: '{"max_tokens":48,"messages":[{"role":"user","content":"What is the capital of France?"}],"model":"smollm2-135m-instruct","system":"Answer
      in one short sentence.","stream":true}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: |+
        event: message_start
        data: {"type":"message_start","message":{"id":"chatcmpl-LP1s40XypKbqDFeUeNdS0OPgDJK9zyoB","type":"message","role":"assistant","content":[],"model":"smollm2-135m-instruct","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":26,"input_tokens":1,"output_tokens":0}}}

        event: content_block_start
        data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"The"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" capital"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" of"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" France"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" is"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" Paris"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"."}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":0}

        event: message_delta
        data: {"type":"message_delta","delta":{"stop_reason":"end_turn","stop_sequence":null},"usage":{"output_tokens":8}}

        event: message_stop
        data: {"type":"message_stop"}

- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - NOT_GIVEN
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
      x-stainless-helper-method:
      - stream
      x-stainless-stream-helper:
      - messages
    body: "{\"max_tokens\":48,\"messages\":[{\"role\":\"user\",\"content\":\"What is the capital of France?\"},{\"role\":\"assistant\",\"content\":[{\"text\":\"The
      capital of France is Paris.\",\"type\":\"text\"}]},{\"role\":\"user\",\"content\":\"Repeat this
      word: caf\xE9 \u2615\"}],\"model\":\"smollm2-135m-instruct\",\"system\":\"Answer in one short sentence.\",\"stream\":true}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: "event: message_start\ndata: {\"type\":\"message_start\",\"message\":{\"id\":\"chatcmpl-XaHEupX7KcgmhbHHETPwlZRaYyZlLUta\",\"type\":\"message\",\"role\":\"assistant\",\"content\":[],\"model\":\"smollm2-135m-instruct\",\"stop_reason\":null,\"stop_sequence\":null,\"usage\":{\"cache_read_input_tokens\":34,\"input_tokens\":19,\"output_tokens\":0}}}\n\nevent:
        content_block_start\ndata: {\"type\":\"content_block_start\",\"index\":0,\"content_block\":{\"type\":\"text\",\"text\":\"\"}}\n\nevent:
        content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"The\"}}\n\nevent:
        content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"
        caf\xE9\"}}\n\nevent: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"
        is\"}}\n\nevent: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"
        a\"}}\n\nevent: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"
        popular\"}}\n\nevent: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"
        place\"}}\n\nevent: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"
        to\"}}\n\nevent: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"
        eat\"}}\n\nevent: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"
        in\"}}\n\nevent: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"
        Paris\"}}\n\nevent: content_block_delta\ndata: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\".\"}}\n\nevent:
        content_block_stop\ndata: {\"type\":\"content_block_stop\",\"index\":0}\n\nevent: message_delta\ndata:
        {\"type\":\"message_delta\",\"delta\":{\"stop_reason\":\"end_turn\",\"stop_sequence\":null},\"usage\":{\"output_tokens\":12}}\n\nevent:
        message_stop\ndata: {\"type\":\"message_stop\"}\n\n"
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - NOT_GIVEN
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
      x-stainless-helper-method:
      - stream
      x-stainless-stream-helper:
      - messages
    body: '{"max_tokens":16,"messages":[{"role":"user","content":"Count from 1 to 100: 1, 2, 3,"}],"model":"smollm2-135m-instruct","system":"Answer
      in one short sentence.","stream":true}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: |+
        event: message_start
        data: {"type":"message_start","message":{"id":"chatcmpl-i41unNgW1x4oERGwj8GmbQey5lhyv6OZ","type":"message","role":"assistant","content":[],"model":"smollm2-135m-instruct","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":38,"input_tokens":1,"output_tokens":0}}}

        event: content_block_start
        data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"That"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"'s"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" a"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" great"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" way"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" to"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" start"}}

        event: content_block_delta
        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"."}}

        event: content_block_stop
        data: {"type":"content_block_stop","index":0}

        event: message_delta
        data: {"type":"message_delta","delta":{"stop_reason":"end_turn","stop_sequence":null},"usage":{"output_tokens":9}}

        event: message_stop
        data: {"type":"message_stop"}

- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/messages
    headers:
      accept-encoding:
      - identity
      x-stainless-timeout:
      - NOT_GIVEN
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - Anthropic/Python 2.25.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 2.25.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      authorization:
      - REDACTED
      x-stainless-async:
      - 'false'
      anthropic-version:
      - '2026-10-21'
      x-stainless-helper-method:
      - stream
      x-stainless-stream-helper:
      - messages
    body: '{"max_tokens":48,"messages":[{"role":"user","content":"1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 "}],"model":"smollm2-135m-instruct","system":"Answer
      in one short sentence.","stream":true}'
  response:
    status:
      code: 400
      message: Bad Request
    headers:
      content-type:
      - application/json; charset=utf-8
      server:
      - llama.cpp
      access-control-allow-origin:
      - ''
    body:
      string: '{"error":{"code":400,"message":"request (2220 tokens) exceeds the available context size
        (1024 tokens), try increasing it","type":"exceed_context_size_error","n_prompt_tokens":2220,"n_ctx":1024}}'
