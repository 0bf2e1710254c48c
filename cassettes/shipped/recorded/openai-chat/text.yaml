version: 1
blockproof:
  format: 1
  origin: recorded
  source: llama.cpp build 9222, SmolLM2-135M-Instruct with its own chat template
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: '{"model":"smollm2-135m-instruct","messages":[{"role":"system","content":"Answer in one short
      sentence."},{"role":"user","content":"What is the capital of France?"}],"max_tokens":48}'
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
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"The
        capital of France is Paris."}}],"created":1798886257,"model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":8,"prompt_tokens":27,"total_tokens":35,"prompt_tokens_details":{"cached_tokens":26}},"id":"chatcmpl-qs2Ob6GDrb6Vi60cXcarT6y0MRIMFx48","timings":{"cache_n":26,"prompt_n":1,"prompt_ms":178.43,"prompt_per_token_ms":178.43,"prompt_per_second":5.6044387154626465,"predicted_n":8,"predicted_ms":754.84,"predicted_per_token_ms":94.355,"predicted_per_second":10.598272481585502}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: "{\"model\":\"smollm2-135m-instruct\",\"messages\":[{\"role\":\"system\",\"content\":\"Answer
      in one short sentence.\"},{\"role\":\"user\",\"content\":\"What is the capital of France?\"},{\"role\":\"assistant\",\"content\":\"The
      capital of France is Paris.\"},{\"role\":\"user\",\"content\":\"Repeat this word: caf\xE9 \u2615\"}],\"max_tokens\":48}"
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
      string: "{\"choices\":[{\"finish_reason\":\"stop\",\"index\":0,\"message\":{\"role\":\"assistant\",\"content\":\"The
        caf\xE9 is a popular place to eat in Paris.\"}}],\"created\":1798886260,\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion\",\"usage\":{\"completion_tokens\":12,\"prompt_tokens\":53,\"total_tokens\":65,\"prompt_tokens_details\":{\"cached_tokens\":34}},\"id\":\"chatcmpl-g8SQHYEcJb3gwj6HcBf2cVQKivFWx9tk\",\"timings\":{\"cache_n\":34,\"prompt_n\":19,\"prompt_ms\":1845.451,\"prompt_per_token_ms\":97.129,\"prompt_per_second\":10.295586282160837,\"predicted_n\":12,\"predicted_ms\":1574.02,\"predicted_per_token_ms\":131.16833333333332,\"predicted_per_second\":7.623791311419168}}"
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: '{"model":"smollm2-135m-instruct","messages":[{"role":"system","content":"Answer in one short
      sentence."},{"role":"user","content":"Count from 1 to 100: 1, 2, 3,"}],"max_tokens":16}'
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
      string: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"That''s
        a great way to start."}}],"created":1798886262,"model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":9,"prompt_tokens":39,"total_tokens":48,"prompt_tokens_details":{"cached_tokens":38}},"id":"chatcmpl-q6XGQDDEWSunNtlB4vg2MbHVWN9pDTon","timings":{"cache_n":38,"prompt_n":1,"prompt_ms":194.791,"prompt_per_token_ms":194.791,"prompt_per_second":5.1337074094799044,"predicted_n":9,"predicted_ms":1201.186,"predicted_per_token_ms":133.4651111111111,"predicted_per_second":7.492594818787432}}'
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: '{"model":"smollm2-135m-instruct","messages":[{"role":"system","content":"Answer in one short
      sentence."},{"role":"user","content":"1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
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
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 "}],"max_tokens":48}'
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
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: '{"model":"smollm2-135m-instruct","stream":true,"messages":[{"role":"system","content":"Answer
      in one short sentence."},{"role":"user","content":"What is the capital of France?"}],"max_tokens":48,"stream_options":{"include_usage":true}}'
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
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798886262,"id":"chatcmpl-wHCCvWi2C2wzzewJ4Ku0b6DAYqq87cKR","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"The"}}],"created":1798886262,"id":"chatcmpl-wHCCvWi2C2wzzewJ4Ku0b6DAYqq87cKR","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" capital"}}],"created":1798886262,"id":"chatcmpl-wHCCvWi2C2wzzewJ4Ku0b6DAYqq87cKR","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" of"}}],"created":1798886262,"id":"chatcmpl-wHCCvWi2C2wzzewJ4Ku0b6DAYqq87cKR","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" France"}}],"created":1798886263,"id":"chatcmpl-wHCCvWi2C2wzzewJ4Ku0b6DAYqq87cKR","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" is"}}],"created":1798886263,"id":"chatcmpl-wHCCvWi2C2wzzewJ4Ku0b6DAYqq87cKR","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" Paris"}}],"created":1798886263,"id":"chatcmpl-wHCCvWi2C2wzzewJ4Ku0b6DAYqq87cKR","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798886263,"id":"chatcmpl-wHCCvWi2C2wzzewJ4Ku0b6DAYqq87cKR","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798886263,"id":"chatcmpl-wHCCvWi2C2wzzewJ4Ku0b6DAYqq87cKR","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798886263,"id":"chatcmpl-wHCCvWi2C2wzzewJ4Ku0b6DAYqq87cKR","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":8,"prompt_tokens":27,"total_tokens":35,"prompt_tokens_details":{"cached_tokens":26}},"timings":{"cache_n":26,"prompt_n":1,"prompt_ms":123.776,"prompt_per_token_ms":123.776,"prompt_per_second":8.079110651499484,"predicted_n":8,"predicted_ms":1111.577,"predicted_per_token_ms":138.947125,"predicted_per_second":7.19698230531938}}

        data: [DONE]

- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: "{\"model\":\"smollm2-135m-instruct\",\"stream\":true,\"messages\":[{\"role\":\"system\",\"content\":\"Answer
      in one short sentence.\"},{\"role\":\"user\",\"content\":\"What is the capital of France?\"},{\"role\":\"assistant\",\"content\":\"The
      capital of France is Paris.\"},{\"role\":\"user\",\"content\":\"Repeat this word: caf\xE9 \u2615\"}],\"max_tokens\":48,\"stream_options\":{\"include_usage\":true}}"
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
      string: "data: {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"role\":\"assistant\",\"content\":null}}],\"created\":1798886265,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"content\":\"The\"}}],\"created\":1798886265,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"content\":\" caf\xE9\"}}],\"created\":1798886265,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"content\":\" is\"}}],\"created\":1798886265,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"content\":\" a\"}}],\"created\":1798886265,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"content\":\" popular\"}}],\"created\":1798886266,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"content\":\" place\"}}],\"created\":1798886266,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"content\":\" to\"}}],\"created\":1798886266,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"content\":\" eat\"}}],\"created\":1798886266,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"content\":\" in\"}}],\"created\":1798886266,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"content\":\" Paris\"}}],\"created\":1798886266,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":null,\"index\":0,\"delta\":{\"content\":\".\"}}],\"created\":1798886266,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[{\"finish_reason\":\"stop\",\"index\":0,\"delta\":{}}],\"created\":1798886267,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\"}\n\ndata:
        {\"choices\":[],\"created\":1798886267,\"id\":\"chatcmpl-66GE48tANMBiUxLvRRGLEW2qT2q84mvG\",\"model\":\"smollm2-135m-instruct\",\"system_fingerprint\":\"b1-3c585b3\",\"object\":\"chat.completion.chunk\",\"usage\":{\"completion_tokens\":12,\"prompt_tokens\":53,\"total_tokens\":65,\"prompt_tokens_details\":{\"cached_tokens\":34}},\"timings\":{\"cache_n\":34,\"prompt_n\":19,\"prompt_ms\":1815.028,\"prompt_per_token_ms\":95.52778947368421,\"prompt_per_second\":10.468158066982987,\"predicted_n\":12,\"predicted_ms\":1653.416,\"predicted_per_token_ms\":137.78466666666665,\"predicted_per_second\":7.25770163104748}}\n\ndata:
        [DONE]\n\n"
- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: '{"model":"smollm2-135m-instruct","stream":true,"messages":[{"role":"system","content":"Answer
      in one short sentence."},{"role":"user","content":"Count from 1 to 100: 1, 2, 3,"}],"max_tokens":16,"stream_options":{"include_usage":true}}'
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
        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798886267,"id":"chatcmpl-8pLkTFDUE8vlNZtHrrmtrN7TKheEWTXJ","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"That"}}],"created":1798886267,"id":"chatcmpl-8pLkTFDUE8vlNZtHrrmtrN7TKheEWTXJ","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"'s"}}],"created":1798886267,"id":"chatcmpl-8pLkTFDUE8vlNZtHrrmtrN7TKheEWTXJ","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" a"}}],"created":1798886267,"id":"chatcmpl-8pLkTFDUE8vlNZtHrrmtrN7TKheEWTXJ","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" great"}}],"created":1798886267,"id":"chatcmpl-8pLkTFDUE8vlNZtHrrmtrN7TKheEWTXJ","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" way"}}],"created":1798886267,"id":"chatcmpl-8pLkTFDUE8vlNZtHrrmtrN7TKheEWTXJ","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" to"}}],"created":1798886267,"id":"chatcmpl-8pLkTFDUE8vlNZtHrrmtrN7TKheEWTXJ","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" start"}}],"created":1798886268,"id":"chatcmpl-8pLkTFDUE8vlNZtHrrmtrN7TKheEWTXJ","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798886268,"id":"chatcmpl-8pLkTFDUE8vlNZtHrrmtrN7TKheEWTXJ","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798886268,"id":"chatcmpl-8pLkTFDUE8vlNZtHrrmtrN7TKheEWTXJ","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

        data: {"choices":[],"created":1798886268,"id":"chatcmpl-8pLkTFDUE8vlNZtHrrmtrN7TKheEWTXJ","model":"smollm2-135m-instruct","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":9,"prompt_tokens":39,"total_tokens":48,"prompt_tokens_details":{"cached_tokens":38}},"timings":{"cache_n":38,"prompt_n":1,"prompt_ms":141.892,"prompt_per_token_ms":141.892,"prompt_per_second":7.047613678008626,"predicted_n":9,"predicted_ms":1053.388,"predicted_per_token_ms":117.0431111111111,"predicted_per_second":8.543860381929546}}

        data: [DONE]

- request:
    method: POST
    uri: http://127.0.0.1:18099/v1/chat/completions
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
    body: '{"model":"smollm2-135m-instruct","stream":true,"messages":[{"role":"system","content":"Answer
      in one short sentence."},{"role":"user","content":"1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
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
      1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 "}],"max_tokens":48,"stream_options":{"include_usage":true}}'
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
