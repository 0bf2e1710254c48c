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
        deltas"}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":1303,"candidatesTokenCount":47,"cachedContentTokenCount":1280,"totalTokenCount":1350,"promptTokensDetails":[{"modality":"TEXT","tokenCount":1303}]},"modelVersion":"gemini-2.5-flash","responseId":"34617afa181df4affaeb3252"}'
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
        data: {"candidates":[{"content":{"parts":[{"text":"answer #f4ff"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":1303,"totalTokenCount":1303,"promptTokensDetails":[{"modality":"TEXT","tokenCount":1303}]},"modelVersion":"gemini-2.5-flash","responseId":"34617afa181df4affaeb3252"}

        data: {"candidates":[{"content":{"parts":[{"text":"13 in enough"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":1303,"totalTokenCount":1303,"promptTokensDetails":[{"modality":"TEXT","tokenCount":1303}]},"modelVersion":"gemini-2.5-flash","responseId":"34617afa181df4affaeb3252"}

        data: {"candidates":[{"content":{"parts":[{"text":" words to ta"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":1303,"totalTokenCount":1303,"promptTokensDetails":[{"modality":"TEXT","tokenCount":1303}]},"modelVersion":"gemini-2.5-flash","responseId":"34617afa181df4affaeb3252"}

        data: {"candidates":[{"content":{"parts":[{"text":"ke several d"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":1303,"totalTokenCount":1303,"promptTokensDetails":[{"modality":"TEXT","tokenCount":1303}]},"modelVersion":"gemini-2.5-flash","responseId":"34617afa181df4affaeb3252"}

        data: {"candidates":[{"content":{"parts":[{"text":"eltas"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":1303,"totalTokenCount":1303,"promptTokensDetails":[{"modality":"TEXT","tokenCount":1303}]},"modelVersion":"gemini-2.5-flash","responseId":"34617afa181df4affaeb3252"}

        data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":1303,"candidatesTokenCount":47,"cachedContentTokenCount":1280,"totalTokenCount":1350,"promptTokensDetails":[{"modality":"TEXT","tokenCount":1303}]},"modelVersion":"gemini-2.5-flash","responseId":"34617afa181df4affaeb3252"}

