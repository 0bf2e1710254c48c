version: 1
blockproof:
  format: 1
  origin: recorded
  source: llama.cpp build 9222, SmolLM2-135M-Instruct with its own chat template
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: '{"model":"smollm2-135m-instruct","stream":false,"input":[{"role":"user","content":"What is
      the capital of France?"}],"instructions":"Answer in one short sentence.","max_output_tokens":48}'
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
      string: '{"completed_at":1798886269,"created_at":1798886269,"id":"resp_Wy4PmBuphIxVBhDyj2qKcoWLUGFYMkHX","model":"smollm2-135m-instruct","object":"response","output":[{"content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"The
        capital of France is Paris."}],"id":"msg_bkMrXgK9loh3MWoXuFAjs2JBdk4PnUbl","role":"assistant","status":"completed","type":"message"}],"status":"completed","usage":{"input_tokens":27,"output_tokens":8,"total_tokens":35,"input_tokens_details":{"cached_tokens":26}}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: "{\"model\":\"smollm2-135m-instruct\",\"stream\":false,\"input\":[{\"role\":\"user\",\"content\":\"What
      is the capital of France?\"},{\"id\":\"msg_bkMrXgK9loh3MWoXuFAjs2JBdk4PnUbl\",\"content\":[{\"annotations\":[],\"text\":\"The
      capital of France is Paris.\",\"type\":\"output_text\",\"logprobs\":[]}],\"role\":\"assistant\",\"status\":\"completed\",\"type\":\"message\"},{\"role\":\"user\",\"content\":\"Repeat
      this word: caf\xE9 \u2615\"}],\"instructions\":\"Answer in one short sentence.\",\"max_output_tokens\":48}"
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
      string: "{\"completed_at\":1798886272,\"created_at\":1798886272,\"id\":\"resp_zW3VlqkKPvufaUOyyfrSf2ASR1kzugYw\",\"model\":\"smollm2-135m-instruct\",\"object\":\"response\",\"output\":[{\"content\":[{\"type\":\"output_text\",\"annotations\":[],\"logprobs\":[],\"text\":\"The
        caf\xE9 is a popular place to eat in Paris.\"}],\"id\":\"msg_W5tSVWUsTq1UmHCbJ1HHaS8x2btTVq12\",\"role\":\"assistant\",\"status\":\"completed\",\"type\":\"message\"}],\"status\":\"completed\",\"usage\":{\"input_tokens\":53,\"output_tokens\":12,\"total_tokens\":65,\"input_tokens_details\":{\"cached_tokens\":34}}}"
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: '{"model":"smollm2-135m-instruct","stream":false,"input":[{"role":"user","content":"Count from
      1 to 100: 1, 2, 3,"}],"instructions":"Answer in one short sentence.","max_output_tokens":16}'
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
      string: '{"completed_at":1798886274,"created_at":1798886274,"id":"resp_JZYqR9y4n5sE4Zx4WrtZ5xAK2UBO1la1","model":"smollm2-135m-instruct","object":"response","output":[{"content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"That''s
        a great way to start."}],"id":"msg_hho86T6EZPpA6uZIAs2QAi7LWoLZ87Gb","role":"assistant","status":"completed","type":"message"}],"status":"completed","usage":{"input_tokens":39,"output_tokens":9,"total_tokens":48,"input_tokens_details":{"cached_tokens":38}}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: '{"model":"smollm2-135m-instruct","stream":false,"input":[{"role":"user","content":"1 1 1 1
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
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 "}],"instructions":"Answer
      in one short sentence.","max_output_tokens":48}'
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
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: '{"model":"smollm2-135m-instruct","stream":true,"input":[{"role":"user","content":"What is the
      capital of France?"}],"instructions":"Answer in one short sentence.","max_output_tokens":48}'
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
        event: response.created
        data: {"type":"response.created","response":{"id":"resp_Dz2mgnH3THIIqiq7JFZtK87j3fLE27Qb","object":"response","status":"in_progress"}}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_Dz2mgnH3THIIqiq7JFZtK87j3fLE27Qb","object":"response","status":"in_progress"}}

        event: response.output_item.added
        data: {"type":"response.output_item.added","item":{"content":[],"id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","role":"assistant","status":"in_progress","type":"message"}}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","part":{"type":"output_text","text":""}}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","delta":"The"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","delta":" capital"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","delta":" of"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","delta":" France"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","delta":" is"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","delta":" Paris"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","delta":"."}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","text":"The capital of France is Paris."}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","part":{"type":"output_text","annotations":[],"logprobs":[],"text":"The capital of France is Paris."}}

        event: response.output_item.done
        data: {"type":"response.output_item.done","item":{"type":"message","status":"completed","id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"The capital of France is Paris."}],"role":"assistant"}}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_Dz2mgnH3THIIqiq7JFZtK87j3fLE27Qb","object":"response","created_at":1798886274,"status":"completed","model":"smollm2-135m-instruct","output":[{"type":"message","status":"completed","id":"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"The capital of France is Paris."}],"role":"assistant"}],"usage":{"input_tokens":27,"output_tokens":8,"total_tokens":35,"input_tokens_details":{"cached_tokens":26}}}}

- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: "{\"model\":\"smollm2-135m-instruct\",\"stream\":true,\"input\":[{\"role\":\"user\",\"content\":\"What
      is the capital of France?\"},{\"id\":\"msg_5HtC3tQtRUKjPa00V0KrP5mftowTCdhZ\",\"content\":[{\"annotations\":[],\"text\":\"The
      capital of France is Paris.\",\"type\":\"output_text\",\"logprobs\":[]}],\"role\":\"assistant\",\"status\":\"completed\",\"type\":\"message\"},{\"role\":\"user\",\"content\":\"Repeat
      this word: caf\xE9 \u2615\"}],\"instructions\":\"Answer in one short sentence.\",\"max_output_tokens\":48}"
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
      string: "event: response.created\ndata: {\"type\":\"response.created\",\"response\":{\"id\":\"resp_jiKUYDwjwjpMvtT7WCV5iMjPhru9bIpG\",\"object\":\"response\",\"status\":\"in_progress\"}}\n\nevent:
        response.in_progress\ndata: {\"type\":\"response.in_progress\",\"response\":{\"id\":\"resp_jiKUYDwjwjpMvtT7WCV5iMjPhru9bIpG\",\"object\":\"response\",\"status\":\"in_progress\"}}\n\nevent:
        response.output_item.added\ndata: {\"type\":\"response.output_item.added\",\"item\":{\"content\":[],\"id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"role\":\"assistant\",\"status\":\"in_progress\",\"type\":\"message\"}}\n\nevent:
        response.content_part.added\ndata: {\"type\":\"response.content_part.added\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"part\":{\"type\":\"output_text\",\"text\":\"\"}}\n\nevent:
        response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"delta\":\"The\"}\n\nevent:
        response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"delta\":\"
        caf\xE9\"}\n\nevent: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"delta\":\"
        is\"}\n\nevent: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"delta\":\"
        a\"}\n\nevent: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"delta\":\"
        popular\"}\n\nevent: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"delta\":\"
        place\"}\n\nevent: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"delta\":\"
        to\"}\n\nevent: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"delta\":\"
        eat\"}\n\nevent: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"delta\":\"
        in\"}\n\nevent: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"delta\":\"
        Paris\"}\n\nevent: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"delta\":\".\"}\n\nevent:
        response.output_text.done\ndata: {\"type\":\"response.output_text.done\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"text\":\"The
        caf\xE9 is a popular place to eat in Paris.\"}\n\nevent: response.content_part.done\ndata: {\"type\":\"response.content_part.done\",\"item_id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"part\":{\"type\":\"output_text\",\"annotations\":[],\"logprobs\":[],\"text\":\"The
        caf\xE9 is a popular place to eat in Paris.\"}}\n\nevent: response.output_item.done\ndata: {\"type\":\"response.output_item.done\",\"item\":{\"type\":\"message\",\"status\":\"completed\",\"id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"content\":[{\"type\":\"output_text\",\"annotations\":[],\"logprobs\":[],\"text\":\"The
        caf\xE9 is a popular place to eat in Paris.\"}],\"role\":\"assistant\"}}\n\nevent: response.completed\ndata:
        {\"type\":\"response.completed\",\"response\":{\"id\":\"resp_jiKUYDwjwjpMvtT7WCV5iMjPhru9bIpG\",\"object\":\"response\",\"created_at\":1798886277,\"status\":\"completed\",\"model\":\"smollm2-135m-instruct\",\"output\":[{\"type\":\"message\",\"status\":\"completed\",\"id\":\"msg_XdlSFbAwq9nQf1vF12xK6HWuqiu61xHJ\",\"content\":[{\"type\":\"output_text\",\"annotations\":[],\"logprobs\":[],\"text\":\"The
        caf\xE9 is a popular place to eat in Paris.\"}],\"role\":\"assistant\"}],\"usage\":{\"input_tokens\":53,\"output_tokens\":12,\"total_tokens\":65,\"input_tokens_details\":{\"cached_tokens\":34}}}}\n\n"
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: '{"model":"smollm2-135m-instruct","stream":true,"input":[{"role":"user","content":"Count from
      1 to 100: 1, 2, 3,"}],"instructions":"Answer in one short sentence.","max_output_tokens":16}'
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
        event: response.created
        data: {"type":"response.created","response":{"id":"resp_jec4tZKqWDNq1PWsVYnzoBLsAg7iyfEq","object":"response","status":"in_progress"}}

        event: response.in_progress
        data: {"type":"response.in_progress","response":{"id":"resp_jec4tZKqWDNq1PWsVYnzoBLsAg7iyfEq","object":"response","status":"in_progress"}}

        event: response.output_item.added
        data: {"type":"response.output_item.added","item":{"content":[],"id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","role":"assistant","status":"in_progress","type":"message"}}

        event: response.content_part.added
        data: {"type":"response.content_part.added","item_id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","part":{"type":"output_text","text":""}}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","delta":"That"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","delta":"'s"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","delta":" a"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","delta":" great"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","delta":" way"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","delta":" to"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","delta":" start"}

        event: response.output_text.delta
        data: {"type":"response.output_text.delta","item_id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","delta":"."}

        event: response.output_text.done
        data: {"type":"response.output_text.done","item_id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","text":"That's a great way to start."}

        event: response.content_part.done
        data: {"type":"response.content_part.done","item_id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","part":{"type":"output_text","annotations":[],"logprobs":[],"text":"That's a great way to start."}}

        event: response.output_item.done
        data: {"type":"response.output_item.done","item":{"type":"message","status":"completed","id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"That's a great way to start."}],"role":"assistant"}}

        event: response.completed
        data: {"type":"response.completed","response":{"id":"resp_jec4tZKqWDNq1PWsVYnzoBLsAg7iyfEq","object":"response","created_at":1798886278,"status":"completed","model":"smollm2-135m-instruct","output":[{"type":"message","status":"completed","id":"msg_erWQK4F0XB170YDc5gKEllGv7gYTfMQy","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"That's a great way to start."}],"role":"assistant"}],"usage":{"input_tokens":39,"output_tokens":9,"total_tokens":48,"input_tokens_details":{"cached_tokens":38}}}}

- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/responses
    headers:
      accept-encoding:
      - identity
      authorization:
      - REDACTED
      accept:
      - application/json
      content-type:
      - application/json
      user-agent:
      - OpenAI/Python 3.77.0
      x-stainless-lang:
      - python
      x-stainless-package-version:
      - 3.77.0
      x-stainless-os:
      - Linux
      x-stainless-arch:
      - x64
      x-stainless-runtime:
      - CPython
      x-stainless-runtime-version:
      - 3.11.7
      x-stainless-async:
      - 'false'
      x-stainless-retry-count:
      - '0'
      x-stainless-read-timeout:
      - '600'
    body: '{"model":"smollm2-135m-instruct","stream":true,"input":[{"role":"user","content":"1 1 1 1 1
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
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 "}],"instructions":"Answer
      in one short sentence.","max_output_tokens":48}'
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
