version: 1
blockproof:
  format: 1
  origin: scripted
  source: blockproof's fake provider; no real server sent these replies
interactions:
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","messages":[{"role":"user","content":"question #68523d"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"chatcmpl-684988b77fdf477b8e65a21a","object":"chat.completion","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"message":{"role":"assistant","content":"answer
        #f4ff13 in enough words to take several deltas","refusal":null,"annotations":[]},"logprobs":null,"finish_reason":"length"}],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}'
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"question
      #68523d"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"id":"chatcmpl-684988b77fdf477b8e65a21a","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"role":"assistant","content":"","refusal":null},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-684988b77fdf477b8e65a21a","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"answer #f4ff"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-684988b77fdf477b8e65a21a","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"13 in enough"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-684988b77fdf477b8e65a21a","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":" words to ta"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-684988b77fdf477b8e65a21a","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"ke several d"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-684988b77fdf477b8e65a21a","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"eltas"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-684988b77fdf477b8e65a21a","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"length"}],"usage":null}

        data: {"id":"chatcmpl-684988b77fdf477b8e65a21a","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}

        data: [DONE]

- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","messages":[{"role":"user","content":"question #68523d"}]}'
  response:
    status:
      code: 429
      message: Too Many Requests
    headers:
      content-type:
      - application/json
    body:
      string: '{"error":{"message":"The server had a scripted failure.","type":"requests","param":null,"code":"rate_limit_exceeded"}}'
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"question
      #68523d"}]}'
  response:
    status:
      code: 429
      message: Too Many Requests
    headers:
      content-type:
      - application/json
    body:
      string: '{"error":{"message":"The server had a scripted failure.","type":"requests","param":null,"code":"rate_limit_exceeded"}}'
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"question
      #68523d"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"id":"chatcmpl-de6a4ed70658df63ec9f7592","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"role":"assistant","content":"","refusal":null},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-de6a4ed70658df63ec9f7592","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"answer #f4ff"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-de6a4ed70658df63ec9f7592","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"13 in enough"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"error":{"message":"The model is overloaded.","type":"server_error","param":null,"code":"server_is_overloaded"}}

