version: 1
blockproof:
  format: 1
  origin: recorded
  source: the fake provider of blockproof 0.1.0, whose replies are scripted
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:38793/v1/chat/completions
    headers:
      accept-encoding:
      - identity
      user-agent:
      - python-urllib3/2.8.1
      authorization:
      - REDACTED
      content-type:
      - application/json
    body: '{"model":"gpt-4o","stream":false,"messages":[{"role":"user","content":"Hi"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"chatcmpl-2f169f9b4e6a1024752209cd","object":"chat.completion","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"message":{"role":"assistant","content":"This
        is a scripted reply from blockproof.","refusal":null,"annotations":[]},"logprobs":null,"finish_reason":"stop"}],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}'
- request:
    method: POST
    uri: http://127.0.0.1:38793/v1/chat/completions
    headers:
      accept-encoding:
      - identity
      user-agent:
      - python-urllib3/2.8.1
      authorization:
      - REDACTED
      content-type:
      - application/json
    body: '{"model":"gpt-4o","stream":true,"messages":[{"role":"user","content":"Hi"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"id":"chatcmpl-2f169f9b4e6a1024752209cd","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"role":"assistant","content":"","refusal":null},"logprobs":null,"finish_reason":null}]}

        data: {"id":"chatcmpl-2f169f9b4e6a1024752209cd","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"This is a sc"},"logprobs":null,"finish_reason":null}]}

        data: {"id":"chatcmpl-2f169f9b4e6a1024752209cd","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"ripted reply"},"logprobs":null,"finish_reason":null}]}

        data: {"id":"chatcmpl-2f169f9b4e6a1024752209cd","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":" from blockp"},"logprobs":null,"finish_reason":null}]}

        data: {"id":"chatcmpl-2f169f9b4e6a1024752209cd","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"roof."},"logprobs":null,"finish_reason":null}]}

        data: {"id":"chatcmpl-2f169f9b4e6a1024752209cd","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop"}]}

        data: [DONE]

