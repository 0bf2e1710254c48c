version: 1
blockproof:
  format: 1
  origin: scripted
  source: blockproof's fake provider; no real server sent these replies
interactions:
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-3-flash-preview:generateContent
    headers:
      content-type:
      - application/json
    body: '{"generationConfig":{"thinkingConfig":{"includeThoughts":true,"thinkingBudget":1024}},"tools":[{"functionDeclarations":[{"name":"lookup","description":"The
      lookup tool #5458c0","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}]}],"contents":[{"role":"user","parts":[{"text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"candidates":[{"content":{"parts":[{"text":"thought #94fea4","thought":true},{"text":"let
        me look #e2a871"},{"functionCall":{"name":"lookup","args":{"query":"query a #5ec197"}},"thoughtSignature":"EqQB++//iHgnqcAVRMGhqyo/HyTk7OxzSLXJ/s7vMALOA/Np0cttBvQEJaEzSJVlX3cwwGa1mnJ1oFdGJymfmFOtYBdDYLYRhNkXwF6Md85s2qgU7YDQJts4WBei2yJRlhaE5i/nHb/cAVUygpr0AniSt9cTOnh0AWPOJceflLexrPtTfK+zPRt37aCDXx00MkY/BNxSaJiDaw1YGhKBxMd/CVrucy1EqEMf0ZQfMjVJt6vFoIRFQaFELzCXqvb/A9c1AkvgrlU="}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"887827a9c01544c1a1ab2a3f"}'
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-3-flash-preview:generateContent
    headers:
      content-type:
      - application/json
    body: '{"generationConfig":{"thinkingConfig":{"includeThoughts":true,"thinkingBudget":1024}},"tools":[{"functionDeclarations":[{"name":"lookup","description":"The
      lookup tool #5458c0","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}]}],"contents":[{"role":"user","parts":[{"text":"question
      #68523d"}]},{"role":"model","parts":[{"text":"thought #94fea4","thought":true},{"text":"let me look
      #e2a871"},{"functionCall":{"name":"lookup","args":{"query":"query a #5ec197"},"id":"call_1945a4633988e7da7187af76"},"thoughtSignature":"EqQB++//iHgnqcAVRMGhqyo/HyTk7OxzSLXJ/s7vMALOA/Np0cttBvQEJaEzSJVlX3cwwGa1mnJ1oFdGJymfmFOtYBdDYLYRhNkXwF6Md85s2qgU7YDQJts4WBei2yJRlhaE5i/nHb/cAVUygpr0AniSt9cTOnh0AWPOJceflLexrPtTfK+zPRt37aCDXx00MkY/BNxSaJiDaw1YGhKBxMd/CVrucy1EqEMf0ZQfMjVJt6vFoIRFQaFELzCXqvb/A9c1AkvgrlU="}]},{"role":"user","parts":[{"functionResponse":{"id":"call_1945a4633988e7da7187af76","response":{"output":"result
      0 #335715"},"name":"lookup"}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"candidates":[{"content":{"parts":[{"text":"answer #f4ff13 in enough words to take several
        deltas"}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"0d61af068144116274c8438f"}'
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
    headers:
      content-type:
      - application/json
    body: '{"generationConfig":{"thinkingConfig":{"includeThoughts":true,"thinkingBudget":1024}},"tools":[{"functionDeclarations":[{"name":"lookup","description":"The
      lookup tool #5458c0","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}]}],"contents":[{"role":"user","parts":[{"text":"question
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
        data: {"candidates":[{"content":{"parts":[{"text":"thought #94f","thought":true}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"887827a9c01544c1a1ab2a3f"}

        data: {"candidates":[{"content":{"parts":[{"text":"ea4","thought":true}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"887827a9c01544c1a1ab2a3f"}

        data: {"candidates":[{"content":{"parts":[{"text":"let me look "}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"887827a9c01544c1a1ab2a3f"}

        data: {"candidates":[{"content":{"parts":[{"text":"#e2a871"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"887827a9c01544c1a1ab2a3f"}

        data: {"candidates":[{"content":{"parts":[{"functionCall":{"name":"lookup","args":{"query":"query a #5ec197"}},"thoughtSignature":"EqQB++//iHgnqcAVRMGhqyo/HyTk7OxzSLXJ/s7vMALOA/Np0cttBvQEJaEzSJVlX3cwwGa1mnJ1oFdGJymfmFOtYBdDYLYRhNkXwF6Md85s2qgU7YDQJts4WBei2yJRlhaE5i/nHb/cAVUygpr0AniSt9cTOnh0AWPOJceflLexrPtTfK+zPRt37aCDXx00MkY/BNxSaJiDaw1YGhKBxMd/CVrucy1EqEMf0ZQfMjVJt6vFoIRFQaFELzCXqvb/A9c1AkvgrlU="}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"887827a9c01544c1a1ab2a3f"}

        data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"887827a9c01544c1a1ab2a3f"}

- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
    headers:
      content-type:
      - application/json
    body: '{"generationConfig":{"thinkingConfig":{"includeThoughts":true,"thinkingBudget":1024}},"tools":[{"functionDeclarations":[{"name":"lookup","description":"The
      lookup tool #5458c0","parametersJsonSchema":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}]}],"contents":[{"role":"user","parts":[{"text":"question
      #68523d"}]},{"role":"model","parts":[{"text":"thought #94fea4","thought":true},{"text":"let me look
      #e2a871"},{"functionCall":{"name":"lookup","args":{"query":"query a #5ec197"},"id":"call_1945a4633988e7da7187af76"},"thoughtSignature":"EqQB++//iHgnqcAVRMGhqyo/HyTk7OxzSLXJ/s7vMALOA/Np0cttBvQEJaEzSJVlX3cwwGa1mnJ1oFdGJymfmFOtYBdDYLYRhNkXwF6Md85s2qgU7YDQJts4WBei2yJRlhaE5i/nHb/cAVUygpr0AniSt9cTOnh0AWPOJceflLexrPtTfK+zPRt37aCDXx00MkY/BNxSaJiDaw1YGhKBxMd/CVrucy1EqEMf0ZQfMjVJt6vFoIRFQaFELzCXqvb/A9c1AkvgrlU="}]},{"role":"user","parts":[{"functionResponse":{"id":"call_1945a4633988e7da7187af76","response":{"output":"result
      0 #335715"},"name":"lookup"}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"candidates":[{"content":{"parts":[{"text":"answer #f4ff"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"0d61af068144116274c8438f"}

        data: {"candidates":[{"content":{"parts":[{"text":"13 in enough"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"0d61af068144116274c8438f"}

        data: {"candidates":[{"content":{"parts":[{"text":" words to ta"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"0d61af068144116274c8438f"}

        data: {"candidates":[{"content":{"parts":[{"text":"ke several d"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"0d61af068144116274c8438f"}

        data: {"candidates":[{"content":{"parts":[{"text":"eltas"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"0d61af068144116274c8438f"}

        data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-3-flash-preview","responseId":"0d61af068144116274c8438f"}

