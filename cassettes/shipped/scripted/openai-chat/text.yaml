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
    body: '{"model":"gpt-4o","messages":[{"role":"system","content":"role #cc7bc1"},{"role":"system","content":"style
      #620eed"},{"role":"system","content":"format #7c7dd8"},{"role":"user","content":"question #68523d"}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"chatcmpl-6c5769a8d53e5197911db750","object":"chat.completion","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"message":{"role":"assistant","content":"answer
        #f4ff13 in enough words to take several deltas","refusal":null,"annotations":[]},"logprobs":null,"finish_reason":"stop"}],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}'
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"system","content":"role
      #cc7bc1"},{"role":"system","content":"style #620eed"},{"role":"system","content":"format #7c7dd8"},{"role":"user","content":"question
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
        data: {"id":"chatcmpl-6c5769a8d53e5197911db750","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"role":"assistant","content":"","refusal":null},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6c5769a8d53e5197911db750","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"answer #f4ff"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6c5769a8d53e5197911db750","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"13 in enough"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6c5769a8d53e5197911db750","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":" words to ta"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6c5769a8d53e5197911db750","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"ke several d"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6c5769a8d53e5197911db750","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"eltas"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-6c5769a8d53e5197911db750","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop"}],"usage":null}

        data: {"id":"chatcmpl-6c5769a8d53e5197911db750","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}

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
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: "{\"id\":\"chatcmpl-3a2ce808d1f1cf434b54a7cd\",\"object\":\"chat.completion\",\"created\":1767225600,\"model\":\"gpt-4o\",\"service_tier\":\"default\",\"system_fingerprint\":\"fp_0000000000\",\"choices\":[{\"index\":0,\"message\":{\"role\":\"assistant\",\"content\":\"answer
        #f4ff13 one\Ltwo\Pthree\Nfour\\u000bfive\\fsix\\u001cseven\",\"refusal\":null,\"annotations\":[]},\"logprobs\":null,\"finish_reason\":\"stop\"}],\"usage\":{\"prompt_tokens\":37,\"completion_tokens\":19,\"total_tokens\":56,\"prompt_tokens_details\":{\"cached_tokens\":0,\"audio_tokens\":0},\"completion_tokens_details\":{\"reasoning_tokens\":0,\"audio_tokens\":0,\"accepted_prediction_tokens\":0,\"rejected_prediction_tokens\":0}}}"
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
      string: "data: {\"id\":\"chatcmpl-3a2ce808d1f1cf434b54a7cd\",\"object\":\"chat.completion.chunk\",\"created\":1767225600,\"model\":\"gpt-4o\",\"service_tier\":\"default\",\"system_fingerprint\":\"fp_0000000000\",\"choices\":[{\"index\":0,\"delta\":{\"role\":\"assistant\",\"content\":\"\",\"refusal\":null},\"logprobs\":null,\"finish_reason\":null}],\"usage\":null}\n\ndata:
        {\"id\":\"chatcmpl-3a2ce808d1f1cf434b54a7cd\",\"object\":\"chat.completion.chunk\",\"created\":1767225600,\"model\":\"gpt-4o\",\"service_tier\":\"default\",\"system_fingerprint\":\"fp_0000000000\",\"choices\":[{\"index\":0,\"delta\":{\"content\":\"answer
        #f4ff\"},\"logprobs\":null,\"finish_reason\":null}],\"usage\":null}\n\ndata: {\"id\":\"chatcmpl-3a2ce808d1f1cf434b54a7cd\",\"object\":\"chat.completion.chunk\",\"created\":1767225600,\"model\":\"gpt-4o\",\"service_tier\":\"default\",\"system_fingerprint\":\"fp_0000000000\",\"choices\":[{\"index\":0,\"delta\":{\"content\":\"13
        one\Ltwo\Pt\"},\"logprobs\":null,\"finish_reason\":null}],\"usage\":null}\n\ndata: {\"id\":\"chatcmpl-3a2ce808d1f1cf434b54a7cd\",\"object\":\"chat.completion.chunk\",\"created\":1767225600,\"model\":\"gpt-4o\",\"service_tier\":\"default\",\"system_fingerprint\":\"fp_0000000000\",\"choices\":[{\"index\":0,\"delta\":{\"content\":\"hree\Nfour\\u000bfi\"},\"logprobs\":null,\"finish_reason\":null}],\"usage\":null}\n\ndata:
        {\"id\":\"chatcmpl-3a2ce808d1f1cf434b54a7cd\",\"object\":\"chat.completion.chunk\",\"created\":1767225600,\"model\":\"gpt-4o\",\"service_tier\":\"default\",\"system_fingerprint\":\"fp_0000000000\",\"choices\":[{\"index\":0,\"delta\":{\"content\":\"ve\\fsix\\u001cseven\"},\"logprobs\":null,\"finish_reason\":null}],\"usage\":null}\n\ndata:
        {\"id\":\"chatcmpl-3a2ce808d1f1cf434b54a7cd\",\"object\":\"chat.completion.chunk\",\"created\":1767225600,\"model\":\"gpt-4o\",\"service_tier\":\"default\",\"system_fingerprint\":\"fp_0000000000\",\"choices\":[{\"index\":0,\"delta\":{},\"logprobs\":null,\"finish_reason\":\"stop\"}],\"usage\":null}\n\ndata:
        {\"id\":\"chatcmpl-3a2ce808d1f1cf434b54a7cd\",\"object\":\"chat.completion.chunk\",\"created\":1767225600,\"model\":\"gpt-4o\",\"service_tier\":\"default\",\"system_fingerprint\":\"fp_0000000000\",\"choices\":[],\"usage\":{\"prompt_tokens\":37,\"completion_tokens\":19,\"total_tokens\":56,\"prompt_tokens_details\":{\"cached_tokens\":0,\"audio_tokens\":0},\"completion_tokens_details\":{\"reasoning_tokens\":0,\"audio_tokens\":0,\"accepted_prediction_tokens\":0,\"rejected_prediction_tokens\":0}}}\n\ndata:
        [DONE]\n\n"
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","messages":[{"role":"user","content":[{"type":"text","text":"question #68523d"},{"type":"image_url","image_url":{"url":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAA00lEQVR4AQHIADf/AL9DaZ0K4OKuV9vIej6jws1ymSDN8Q+IAgBQwqJmOI5nJwMOkWm0UwC0z4GwlDjot3AAe6zp302ebzL61BTx+ENSGVCMgAK+q6IkAMAHEvLtXDB3YmgfTcsGiY4CnoLCE07oKwCxpUx5uGwAa3vCGOOBtT/Z+0eQBWyeO3oA150Ag+LuUTDMlUwQJ4x3PsdwRgZDODGMACVueU0R9IxAjxee0ir0VgDOYTvVURnKcwC5L3BnTvjjN5qK4Bx/wE7gD3y0W/GgZVdzflvFHkBDbQAAAABJRU5ErkJggg=="}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"id":"chatcmpl-7a36e5af441b1ec3042efe93","object":"chat.completion","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"message":{"role":"assistant","content":"answer
        #f4ff13 in enough words to take several deltas","refusal":null,"annotations":[]},"logprobs":null,"finish_reason":"stop"}],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}'
- request:
    method: POST
    uri: https://openai.com/v1/chat/completions
    headers:
      content-type:
      - application/json
    body: '{"model":"gpt-4o","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":[{"type":"text","text":"question
      #68523d"},{"type":"image_url","image_url":{"url":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAA00lEQVR4AQHIADf/AL9DaZ0K4OKuV9vIej6jws1ymSDN8Q+IAgBQwqJmOI5nJwMOkWm0UwC0z4GwlDjot3AAe6zp302ebzL61BTx+ENSGVCMgAK+q6IkAMAHEvLtXDB3YmgfTcsGiY4CnoLCE07oKwCxpUx5uGwAa3vCGOOBtT/Z+0eQBWyeO3oA150Ag+LuUTDMlUwQJ4x3PsdwRgZDODGMACVueU0R9IxAjxee0ir0VgDOYTvVURnKcwC5L3BnTvjjN5qK4Bx/wE7gD3y0W/GgZVdzflvFHkBDbQAAAABJRU5ErkJggg=="}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"id":"chatcmpl-7a36e5af441b1ec3042efe93","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"role":"assistant","content":"","refusal":null},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7a36e5af441b1ec3042efe93","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"answer #f4ff"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7a36e5af441b1ec3042efe93","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"13 in enough"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7a36e5af441b1ec3042efe93","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":" words to ta"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7a36e5af441b1ec3042efe93","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"ke several d"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7a36e5af441b1ec3042efe93","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{"content":"eltas"},"logprobs":null,"finish_reason":null}],"usage":null}

        data: {"id":"chatcmpl-7a36e5af441b1ec3042efe93","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[{"index":0,"delta":{},"logprobs":null,"finish_reason":"stop"}],"usage":null}

        data: {"id":"chatcmpl-7a36e5af441b1ec3042efe93","object":"chat.completion.chunk","created":1767225600,"model":"gpt-4o","service_tier":"default","system_fingerprint":"fp_0000000000","choices":[],"usage":{"prompt_tokens":37,"completion_tokens":19,"total_tokens":56,"prompt_tokens_details":{"cached_tokens":0,"audio_tokens":0},"completion_tokens_details":{"reasoning_tokens":0,"audio_tokens":0,"accepted_prediction_tokens":0,"rejected_prediction_tokens":0}}}

        data: [DONE]

