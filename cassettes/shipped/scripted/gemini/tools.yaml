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
    body: '{"tools":[{"functionDeclarations":[{"name":"lookup","description":"The lookup tool #5458c0","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}},{"name":"search","description":"The
      search tool #38194d","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}]}],"contents":[{"role":"user","parts":[{"text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"candidates":[{"content":{"parts":[{"functionCall":{"name":"lookup","args":{"query":"query
        a #5ec197"}}},{"functionCall":{"name":"search","args":{"query":"query b #f9610c"}}}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"7798623f10255364ff252ed6"}'
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:generateContent
    headers:
      content-type:
      - application/json
    body: '{"tools":[{"functionDeclarations":[{"name":"lookup","description":"The lookup tool #5458c0","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}},{"name":"search","description":"The
      search tool #38194d","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}]}],"contents":[{"role":"user","parts":[{"text":"question
      #68523d"}]},{"role":"model","parts":[{"functionCall":{"name":"lookup","args":{"query":"query a #5ec197"},"id":"call_4dd95e44e1a0fd7d6035c7ec"}},{"functionCall":{"name":"search","args":{"query":"query
      b #f9610c"},"id":"call_133a25e5e0def8af98393a8f"}}]},{"role":"user","parts":[{"functionResponse":{"id":"call_4dd95e44e1a0fd7d6035c7ec","response":{"output":"result
      0 #335715"},"name":"lookup"}},{"functionResponse":{"id":"call_133a25e5e0def8af98393a8f","response":{"output":"result
      1 #71d40c"},"name":"search"}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"candidates":[{"content":{"parts":[{"text":"answer #f4ff13 in enough words to take several
        deltas"}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6bb593dee8b08f0d34b4351e"}'
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
    headers:
      content-type:
      - application/json
    body: '{"tools":[{"functionDeclarations":[{"name":"lookup","description":"The lookup tool #5458c0","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}},{"name":"search","description":"The
      search tool #38194d","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}]}],"contents":[{"role":"user","parts":[{"text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"candidates":[{"content":{"parts":[{"functionCall":{"name":"lookup","args":{"query":"query a #5ec197"}}}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"7798623f10255364ff252ed6"}

        data: {"candidates":[{"content":{"parts":[{"functionCall":{"name":"search","args":{"query":"query b #f9610c"}}}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"7798623f10255364ff252ed6"}

        data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"7798623f10255364ff252ed6"}

- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
    headers:
      content-type:
      - application/json
    body: '{"tools":[{"functionDeclarations":[{"name":"lookup","description":"The lookup tool #5458c0","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}},{"name":"search","description":"The
      search tool #38194d","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}]}],"contents":[{"role":"user","parts":[{"text":"question
      #68523d"}]},{"role":"model","parts":[{"functionCall":{"name":"lookup","args":{"query":"query a #5ec197"},"id":"call_4dd95e44e1a0fd7d6035c7ec"}},{"functionCall":{"name":"search","args":{"query":"query
      b #f9610c"},"id":"call_133a25e5e0def8af98393a8f"}}]},{"role":"user","parts":[{"functionResponse":{"id":"call_4dd95e44e1a0fd7d6035c7ec","response":{"output":"result
      0 #335715"},"name":"lookup"}},{"functionResponse":{"id":"call_133a25e5e0def8af98393a8f","response":{"output":"result
      1 #71d40c"},"name":"search"}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"candidates":[{"content":{"parts":[{"text":"answer #f4ff"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6bb593dee8b08f0d34b4351e"}

        data: {"candidates":[{"content":{"parts":[{"text":"13 in enough"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6bb593dee8b08f0d34b4351e"}

        data: {"candidates":[{"content":{"parts":[{"text":" words to ta"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6bb593dee8b08f0d34b4351e"}

        data: {"candidates":[{"content":{"parts":[{"text":"ke several d"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6bb593dee8b08f0d34b4351e"}

        data: {"candidates":[{"content":{"parts":[{"text":"eltas"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6bb593dee8b08f0d34b4351e"}

        data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6bb593dee8b08f0d34b4351e"}

- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:generateContent
    headers:
      content-type:
      - application/json
    body: '{"tools":[{"functionDeclarations":[{"name":"now","description":"The now tool #498a36","parametersJsonSchema":{"type":"object","properties":{}}}]}],"contents":[{"role":"user","parts":[{"text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"candidates":[{"content":{"parts":[{"functionCall":{"name":"now","args":{}}}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"749e0b66bc6eac01c2abcb13"}'
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:generateContent
    headers:
      content-type:
      - application/json
    body: '{"tools":[{"functionDeclarations":[{"name":"now","description":"The now tool #498a36","parametersJsonSchema":{"type":"object","properties":{}}}]}],"contents":[{"role":"user","parts":[{"text":"question
      #68523d"}]},{"role":"model","parts":[{"functionCall":{"name":"now","args":{},"id":"call_b20b40c2a55547e1ebd45c4c"}}]},{"role":"user","parts":[{"functionResponse":{"id":"call_b20b40c2a55547e1ebd45c4c","response":{"output":"result
      0 #335715"},"name":"now"}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"candidates":[{"content":{"parts":[{"text":"answer #f4ff13 in enough words to take several
        deltas"}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"584cecab6d69a0892ec2a8ef"}'
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
    headers:
      content-type:
      - application/json
    body: '{"tools":[{"functionDeclarations":[{"name":"now","description":"The now tool #498a36","parametersJsonSchema":{"type":"object","properties":{}}}]}],"contents":[{"role":"user","parts":[{"text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"candidates":[{"content":{"parts":[{"functionCall":{"name":"now","args":{}}}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"749e0b66bc6eac01c2abcb13"}

        data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"749e0b66bc6eac01c2abcb13"}

- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
    headers:
      content-type:
      - application/json
    body: '{"tools":[{"functionDeclarations":[{"name":"now","description":"The now tool #498a36","parametersJsonSchema":{"type":"object","properties":{}}}]}],"contents":[{"role":"user","parts":[{"text":"question
      #68523d"}]},{"role":"model","parts":[{"functionCall":{"name":"now","args":{},"id":"call_b20b40c2a55547e1ebd45c4c"}}]},{"role":"user","parts":[{"functionResponse":{"id":"call_b20b40c2a55547e1ebd45c4c","response":{"output":"result
      0 #335715"},"name":"now"}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"candidates":[{"content":{"parts":[{"text":"answer #f4ff"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"584cecab6d69a0892ec2a8ef"}

        data: {"candidates":[{"content":{"parts":[{"text":"13 in enough"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"584cecab6d69a0892ec2a8ef"}

        data: {"candidates":[{"content":{"parts":[{"text":" words to ta"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"584cecab6d69a0892ec2a8ef"}

        data: {"candidates":[{"content":{"parts":[{"text":"ke several d"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"584cecab6d69a0892ec2a8ef"}

        data: {"candidates":[{"content":{"parts":[{"text":"eltas"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"584cecab6d69a0892ec2a8ef"}

        data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"584cecab6d69a0892ec2a8ef"}

