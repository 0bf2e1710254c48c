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
    body: '{"systemInstruction":{"parts":[{"text":"role #cc7bc1"},{"text":"style #620eed"},{"text":"format
      #7c7dd8"}]},"contents":[{"role":"user","parts":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"candidates":[{"content":{"parts":[{"text":"answer #f4ff13 in enough words to take several
        deltas"}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6c5769a8d53e5197911db750"}'
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
    headers:
      content-type:
      - application/json
    body: '{"systemInstruction":{"parts":[{"text":"role #cc7bc1"},{"text":"style #620eed"},{"text":"format
      #7c7dd8"}]},"contents":[{"role":"user","parts":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"candidates":[{"content":{"parts":[{"text":"answer #f4ff"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6c5769a8d53e5197911db750"}

        data: {"candidates":[{"content":{"parts":[{"text":"13 in enough"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6c5769a8d53e5197911db750"}

        data: {"candidates":[{"content":{"parts":[{"text":" words to ta"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6c5769a8d53e5197911db750"}

        data: {"candidates":[{"content":{"parts":[{"text":"ke several d"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6c5769a8d53e5197911db750"}

        data: {"candidates":[{"content":{"parts":[{"text":"eltas"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6c5769a8d53e5197911db750"}

        data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"6c5769a8d53e5197911db750"}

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
      string: "{\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"answer #f4ff13 one\Ltwo\Pthree\Nfour\\u000bfive\\fsix\\u001cseven\"}],\"role\":\"model\"},\"index\":0,\"finishReason\":\"STOP\"}],\"usageMetadata\":{\"promptTokenCount\":37,\"candidatesTokenCount\":19,\"totalTokenCount\":56,\"promptTokensDetails\":[{\"modality\":\"TEXT\",\"tokenCount\":37}]},\"modelVersion\":\"gemini-2.5-flash\",\"responseId\":\"3a2ce808d1f1cf434b54a7cd\"}"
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
      string: "data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"answer #f4ff\"}],\"role\":\"model\"},\"index\":0}],\"usageMetadata\":{\"promptTokenCount\":37,\"totalTokenCount\":37,\"promptTokensDetails\":[{\"modality\":\"TEXT\",\"tokenCount\":37}]},\"modelVersion\":\"gemini-2.5-flash\",\"responseId\":\"3a2ce808d1f1cf434b54a7cd\"}\n\ndata:
        {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"13 one\Ltwo\Pt\"}],\"role\":\"model\"},\"index\":0}],\"usageMetadata\":{\"promptTokenCount\":37,\"totalTokenCount\":37,\"promptTokensDetails\":[{\"modality\":\"TEXT\",\"tokenCount\":37}]},\"modelVersion\":\"gemini-2.5-flash\",\"responseId\":\"3a2ce808d1f1cf434b54a7cd\"}\n\ndata:
        {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"hree\Nfour\\u000bfi\"}],\"role\":\"model\"},\"index\":0}],\"usageMetadata\":{\"promptTokenCount\":37,\"totalTokenCount\":37,\"promptTokensDetails\":[{\"modality\":\"TEXT\",\"tokenCount\":37}]},\"modelVersion\":\"gemini-2.5-flash\",\"responseId\":\"3a2ce808d1f1cf434b54a7cd\"}\n\ndata:
        {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"ve\\fsix\\u001cseven\"}],\"role\":\"model\"},\"index\":0}],\"usageMetadata\":{\"promptTokenCount\":37,\"totalTokenCount\":37,\"promptTokensDetails\":[{\"modality\":\"TEXT\",\"tokenCount\":37}]},\"modelVersion\":\"gemini-2.5-flash\",\"responseId\":\"3a2ce808d1f1cf434b54a7cd\"}\n\ndata:
        {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"\"}],\"role\":\"model\"},\"index\":0,\"finishReason\":\"STOP\"}],\"usageMetadata\":{\"promptTokenCount\":37,\"candidatesTokenCount\":19,\"totalTokenCount\":56,\"promptTokensDetails\":[{\"modality\":\"TEXT\",\"tokenCount\":37}]},\"modelVersion\":\"gemini-2.5-flash\",\"responseId\":\"3a2ce808d1f1cf434b54a7cd\"}\n\n"
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:generateContent
    headers:
      content-type:
      - application/json
    body: '{"contents":[{"role":"user","parts":[{"text":"question #68523d"},{"inlineData":{"mimeType":"image/png","data":"iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAA00lEQVR4AQHIADf/AL9DaZ0K4OKuV9vIej6jws1ymSDN8Q+IAgBQwqJmOI5nJwMOkWm0UwC0z4GwlDjot3AAe6zp302ebzL61BTx+ENSGVCMgAK+q6IkAMAHEvLtXDB3YmgfTcsGiY4CnoLCE07oKwCxpUx5uGwAa3vCGOOBtT/Z+0eQBWyeO3oA150Ag+LuUTDMlUwQJ4x3PsdwRgZDODGMACVueU0R9IxAjxee0ir0VgDOYTvVURnKcwC5L3BnTvjjN5qK4Bx/wE7gD3y0W/GgZVdzflvFHkBDbQAAAABJRU5ErkJggg=="}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"candidates":[{"content":{"parts":[{"text":"answer #f4ff13 in enough words to take several
        deltas"}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"7a36e5af441b1ec3042efe93"}'
- request:
    method: POST
    uri: https://googleapis.com/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
    headers:
      content-type:
      - application/json
    body: '{"contents":[{"role":"user","parts":[{"text":"question #68523d"},{"inlineData":{"mimeType":"image/png","data":"iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAA00lEQVR4AQHIADf/AL9DaZ0K4OKuV9vIej6jws1ymSDN8Q+IAgBQwqJmOI5nJwMOkWm0UwC0z4GwlDjot3AAe6zp302ebzL61BTx+ENSGVCMgAK+q6IkAMAHEvLtXDB3YmgfTcsGiY4CnoLCE07oKwCxpUx5uGwAa3vCGOOBtT/Z+0eQBWyeO3oA150Ag+LuUTDMlUwQJ4x3PsdwRgZDODGMACVueU0R9IxAjxee0ir0VgDOYTvVURnKcwC5L3BnTvjjN5qK4Bx/wE7gD3y0W/GgZVdzflvFHkBDbQAAAABJRU5ErkJggg=="}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - text/event-stream
    body:
      string: |+
        data: {"candidates":[{"content":{"parts":[{"text":"answer #f4ff"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"7a36e5af441b1ec3042efe93"}

        data: {"candidates":[{"content":{"parts":[{"text":"13 in enough"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"7a36e5af441b1ec3042efe93"}

        data: {"candidates":[{"content":{"parts":[{"text":" words to ta"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"7a36e5af441b1ec3042efe93"}

        data: {"candidates":[{"content":{"parts":[{"text":"ke several d"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"7a36e5af441b1ec3042efe93"}

        data: {"candidates":[{"content":{"parts":[{"text":"eltas"}],"role":"model"},"index":0}],"usageMetadata":{"promptTokenCount":37,"totalTokenCount":37,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"7a36e5af441b1ec3042efe93"}

        data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"index":0,"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":37,"candidatesTokenCount":19,"totalTokenCount":56,"promptTokensDetails":[{"modality":"TEXT","tokenCount":37}]},"modelVersion":"gemini-2.5-flash","responseId":"7a36e5af441b1ec3042efe93"}

