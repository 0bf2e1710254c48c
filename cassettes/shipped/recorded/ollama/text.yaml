version: 1
blockproof:
  format: 1
  origin: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct with scripts/ollama.Modelfile
interactions:
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: '{"model":"smollm2-taught","stream":false,"options":{"num_predict":32},"messages":[{"role":"system","content":"Answer
      in one short sentence."},{"role":"user","content":"What is the capital of France?"}],"tools":[],"think":false}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      date:
      - Sat, 02 Jan 2027 15:25:28 GMT
    body:
      string: '{"model":"smollm2-taught","created_at":"2027-01-02T15:25:28.890950687Z","message":{"role":"assistant","content":"The
        capital of France is Paris, a city known for its historical landmarks and cultural significance."},"done":true,"done_reason":"stop","total_duration":236212916,"load_duration":26290592,"prompt_eval_count":27,"prompt_eval_duration":45149314,"eval_count":19,"eval_duration":157992295}'
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: "{\"model\":\"smollm2-taught\",\"stream\":false,\"options\":{\"num_predict\":32},\"messages\":[{\"role\":\"system\",\"content\":\"Answer
      in one short sentence.\"},{\"role\":\"user\",\"content\":\"What is the capital of France?\"},{\"role\":\"assistant\",\"content\":\"The
      capital of France is Paris, a city known for its historical landmarks and cultural significance.\"},{\"role\":\"user\",\"content\":\"Repeat
      this word: caf\xE9 \u2615\"}],\"tools\":[],\"think\":false}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      date:
      - Sat, 02 Jan 2027 15:25:29 GMT
    body:
      string: '{"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.137252573Z","message":{"role":"assistant","content":"A
        popular coffee shop or cafe in Paris, offering a wide range of drinks and pastries."},"done":true,"done_reason":"stop","total_duration":241092780,"load_duration":24506381,"prompt_eval_count":64,"prompt_eval_duration":41284894,"eval_count":20,"eval_duration":168399054}'
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: '{"model":"smollm2-taught","stream":false,"options":{"num_predict":8},"messages":[{"role":"user","content":"Count
      from 1 to 100: 1, 2, 3,"}],"tools":[],"think":false}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      date:
      - Sat, 02 Jan 2027 15:25:29 GMT
    body:
      string: '{"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.283039059Z","message":{"role":"assistant","content":"To
        find the number of ways to choose"},"done":true,"done_reason":"length","total_duration":141314480,"load_duration":27377152,"prompt_eval_count":28,"prompt_eval_duration":47843230,"eval_count":8,"eval_duration":62795359}'
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: "{\"model\":\"smollm2-taught\",\"stream\":false,\"options\":{\"num_predict\":32},\"format\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]},\"messages\":[{\"role\":\"user\",\"content\":\"Name
      a city.\"}],\"tools\":[],\"think\":false}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      date:
      - Sat, 02 Jan 2027 15:25:29 GMT
    body:
      string: '{"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.48024664Z","message":{"role":"assistant","content":"{\n  \"city\":
        \"Paris\"\n}"},"done":true,"done_reason":"stop","total_duration":192728294,"load_duration":27866171,"prompt_eval_count":13,"prompt_eval_duration":28886181,"eval_count":11,"eval_duration":87756448}'
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: '{"model":"not-pulled","stream":false,"options":{"num_predict":32},"messages":[{"role":"user","content":"Hello"}],"tools":[]}'
  response:
    status:
      code: 404
      message: Not Found
    headers:
      content-type:
      - application/json; charset=utf-8
      date:
      - Sat, 02 Jan 2027 15:25:29 GMT
    body:
      string: '{"error":"model ''not-pulled'' not found"}'
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: '{"model":"smollm2-taught","stream":true,"options":{"num_predict":32},"messages":[{"role":"system","content":"Answer
      in one short sentence."},{"role":"user","content":"What is the capital of France?"}],"tools":[],"think":false}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/x-ndjson
      date:
      - Sat, 02 Jan 2027 15:25:29 GMT
    body:
      string: |
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.576219048Z","message":{"role":"assistant","content":"The"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.586204393Z","message":{"role":"assistant","content":" capital"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.595391438Z","message":{"role":"assistant","content":" of"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.605385116Z","message":{"role":"assistant","content":" France"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.613870165Z","message":{"role":"assistant","content":" is"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.622616763Z","message":{"role":"assistant","content":" Paris"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.632038949Z","message":{"role":"assistant","content":","},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.640943714Z","message":{"role":"assistant","content":" a"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.650828118Z","message":{"role":"assistant","content":" city"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.659870147Z","message":{"role":"assistant","content":" known"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.669392302Z","message":{"role":"assistant","content":" for"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.678217138Z","message":{"role":"assistant","content":" its"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.688455079Z","message":{"role":"assistant","content":" historical"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.697286044Z","message":{"role":"assistant","content":" landmarks"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.706569793Z","message":{"role":"assistant","content":" and"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.71520104Z","message":{"role":"assistant","content":" cultural"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.723731296Z","message":{"role":"assistant","content":" significance"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.732163877Z","message":{"role":"assistant","content":"."},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.740696797Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":235429799,"load_duration":26981952,"prompt_eval_count":27,"prompt_eval_duration":41959290,"eval_count":19,"eval_duration":159724370}
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: "{\"model\":\"smollm2-taught\",\"stream\":true,\"options\":{\"num_predict\":32},\"messages\":[{\"role\":\"system\",\"content\":\"Answer
      in one short sentence.\"},{\"role\":\"user\",\"content\":\"What is the capital of France?\"},{\"role\":\"assistant\",\"content\":\"The
      capital of France is Paris, a city known for its historical landmarks and cultural significance.\"},{\"role\":\"user\",\"content\":\"Repeat
      this word: caf\xE9 \u2615\"}],\"tools\":[],\"think\":false}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/x-ndjson
      date:
      - Sat, 02 Jan 2027 15:25:29 GMT
    body:
      string: |
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.816206391Z","message":{"role":"assistant","content":"A"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.825807854Z","message":{"role":"assistant","content":" popular"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.834920568Z","message":{"role":"assistant","content":" coffee"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.843925392Z","message":{"role":"assistant","content":" shop"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.85265859Z","message":{"role":"assistant","content":" or"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.861374293Z","message":{"role":"assistant","content":" ca"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.871389843Z","message":{"role":"assistant","content":"fe"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.880795535Z","message":{"role":"assistant","content":" in"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.895657379Z","message":{"role":"assistant","content":" Paris"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.907674684Z","message":{"role":"assistant","content":","},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.912968636Z","message":{"role":"assistant","content":" offering"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.922485723Z","message":{"role":"assistant","content":" a"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.935619421Z","message":{"role":"assistant","content":" wide"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.941539176Z","message":{"role":"assistant","content":" range"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.952504763Z","message":{"role":"assistant","content":" of"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.96190764Z","message":{"role":"assistant","content":" drinks"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.975581193Z","message":{"role":"assistant","content":" and"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.981826483Z","message":{"role":"assistant","content":" pastries"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:29.993610089Z","message":{"role":"assistant","content":"."},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.00471266Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":260209088,"load_duration":27931118,"prompt_eval_count":64,"prompt_eval_duration":41450611,"eval_count":20,"eval_duration":183189653}
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: '{"model":"smollm2-taught","stream":true,"options":{"num_predict":8},"messages":[{"role":"user","content":"Count
      from 1 to 100: 1, 2, 3,"}],"tools":[],"think":false}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/x-ndjson
      date:
      - Sat, 02 Jan 2027 15:25:30 GMT
    body:
      string: |
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.156202979Z","message":{"role":"assistant","content":"To"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.173530509Z","message":{"role":"assistant","content":" find"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.186624608Z","message":{"role":"assistant","content":" the"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.202580114Z","message":{"role":"assistant","content":" number"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.217143343Z","message":{"role":"assistant","content":" of"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.23244924Z","message":{"role":"assistant","content":" ways"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.250083768Z","message":{"role":"assistant","content":" to"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.265561231Z","message":{"role":"assistant","content":" choose"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.265837182Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"length","total_duration":255810560,"load_duration":45544884,"prompt_eval_count":28,"prompt_eval_duration":97649057,"eval_count":8,"eval_duration":102609274}
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: "{\"model\":\"smollm2-taught\",\"stream\":true,\"options\":{\"num_predict\":32},\"format\":{\"type\":\"object\",\"properties\":{\"city\":{\"type\":\"string\",\"enum\":[\"Paris\",\"Z\xFCrich\"]}},\"required\":[\"city\"]},\"messages\":[{\"role\":\"user\",\"content\":\"Name
      a city.\"}],\"tools\":[],\"think\":false}"
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/x-ndjson
      date:
      - Sat, 02 Jan 2027 15:25:30 GMT
    body:
      string: |
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.396475367Z","message":{"role":"assistant","content":"{"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.424752059Z","message":{"role":"assistant","content":"\n "},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.456566325Z","message":{"role":"assistant","content":" \""},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.483197014Z","message":{"role":"assistant","content":"city"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.507930074Z","message":{"role":"assistant","content":"\":"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.542342133Z","message":{"role":"assistant","content":" \""},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.576026156Z","message":{"role":"assistant","content":"Paris"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.596507428Z","message":{"role":"assistant","content":"\""},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.620105205Z","message":{"role":"assistant","content":"\n"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.640008966Z","message":{"role":"assistant","content":"}"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:30.668055325Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":396570685,"load_duration":70874464,"prompt_eval_count":13,"prompt_eval_duration":41974752,"eval_count":11,"eval_duration":152847042}
- request:
    method: POST
    uri: http://127.0.0.1:56097/api/chat
    headers:
      accept-encoding:
      - identity
      content-type:
      - application/json
      accept:
      - application/json
      user-agent:
      - ollama-python/0.6.5 (x86_64 linux) Python/3.11.7
    body: '{"model":"not-pulled","stream":true,"options":{"num_predict":32},"messages":[{"role":"user","content":"Hello"}],"tools":[]}'
  response:
    status:
      code: 404
      message: Not Found
    headers:
      content-type:
      - application/json; charset=utf-8
      date:
      - Sat, 02 Jan 2027 15:25:30 GMT
    body:
      string: '{"error":"model ''not-pulled'' not found"}'
