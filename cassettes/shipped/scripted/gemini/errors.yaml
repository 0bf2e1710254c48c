version: 1
blockproof:
  format: 1
  origin: scripted
  source: blockproof's fake provider; no real server sent these replies
interactions:
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:generateContent
    headers:
      content-type:
      - application/json
    body: '{"contents":[{"role":"user","parts":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"candidates":[{"content":{"parts":[{"text":"answer #f4ff13 in enough words to take several
        deltas"}],"role":"model"},"index":0,"finishReason":"MAX_TOKENS"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"684988b77fdf477b8e65a21a"}'
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
    headers:
      content-type:
      - application/json
    body: '{"contents":[{"role":"user","parts":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"candidates":[{"content":{"parts":[{"text":"answer #f4ff"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"684988b77fdf477b8e65a21a"}

        data: {"candidates":[{"content":{"parts":[{"text":"13 in enough"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"684988b77fdf477b8e65a21a"}

        data: {"candidates":[{"content":{"parts":[{"text":" words to ta"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"684988b77fdf477b8e65a21a"}

        data: {"candidates":[{"content":{"parts":[{"text":"ke several d"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"684988b77fdf477b8e65a21a"}

        data: {"candidates":[{"content":{"parts":[{"text":"eltas"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"684988b77fdf477b8e65a21a"}

        data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"index":0,"finishReason":"MAX_TOKENS"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"684988b77fdf477b8e65a21a"}

- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:generateContent
    headers:
      content-type:
      - application/json
    body: '{"contents":[{"role":"user","parts":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 429
      message: Too Many Requests
    headers:
      content-type:
      - application/json
    body:
      string: '{"error":{"code":429,"message":"The server had a scripted failure.","status":"RESOURCE_EXHAUSTED"}}'
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
    headers:
      content-type:
      - application/json
    body: '{"contents":[{"role":"user","parts":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 429
      message: Too Many Requests
    headers:
      content-type:
      - application/json
    body:
      string: '{"error":{"code":429,"message":"The server had a scripted failure.","status":"RESOURCE_EXHAUSTED"}}'
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
    headers:
      content-type:
      - application/json
    body: '{"contents":[{"role":"user","parts":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"candidates":[{"content":{"parts":[{"text":"answer #f4ff"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"de6a4ed70658df63ec9f7592"}

        data: {"candidates":[{"content":{"parts":[{"text":"13 in enough"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"de6a4ed70658df63ec9f7592"}

        data: {"error":{"code":503,"message":"The model is overloaded.","status":"UNAVAILABLE"}}

