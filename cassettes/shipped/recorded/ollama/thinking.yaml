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
    body: '{"model":"smollm2-taught","stream":false,"options":{"num_predict":32},"messages":[{"role":"user","content":"What
      is the capital of France?"}],"tools":[],"think":true}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      date:
      - Sat, 02 Jan 2027 15:25:31 GMT
    body:
      string: '{"model":"smollm2-taught","created_at":"2027-01-02T15:25:31.490011608Z","message":{"role":"assistant","content":"Paris.","thinking":"I
        know France."},"done":true,"done_reason":"stop","total_duration":527271112,"load_duration":57053951,"prompt_eval_count":77,"prompt_eval_duration":224107290,"eval_count":13,"eval_duration":232030740}'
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
    body: '{"model":"smollm2-taught","stream":false,"options":{"num_predict":32},"messages":[{"role":"user","content":"What
      is the capital of France?"},{"role":"assistant","content":"Paris.","thinking":"I know France."},{"role":"user","content":"What
      is the capital of Spain?"}],"tools":[],"think":true}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json; charset=utf-8
      date:
      - Sat, 02 Jan 2027 15:25:31 GMT
    body:
      string: '{"model":"smollm2-taught","created_at":"2027-01-02T15:25:31.8480081Z","message":{"role":"assistant","content":"Madrid.","thinking":"I
        know Spain."},"done":true,"done_reason":"stop","total_duration":345249829,"load_duration":78340463,"prompt_eval_count":107,"prompt_eval_duration":126039419,"eval_count":14,"eval_duration":132897182}'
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
    body: '{"model":"smollm2-taught","stream":true,"options":{"num_predict":32},"messages":[{"role":"user","content":"What
      is the capital of France?"}],"tools":[],"think":true}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/x-ndjson
      date:
      - Sat, 02 Jan 2027 15:25:31 GMT
    body:
      string: |
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:31.976155701Z","message":{"role":"assistant","content":"","thinking":"I"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:31.991526955Z","message":{"role":"assistant","content":"","thinking":" know"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.0016395Z","message":{"role":"assistant","content":"","thinking":" France"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.015366073Z","message":{"role":"assistant","content":"","thinking":"."},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.07712623Z","message":{"role":"assistant","content":"Paris"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.093602191Z","message":{"role":"assistant","content":"."},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.105682138Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":221765680,"load_duration":33454321,"prompt_eval_count":77,"prompt_eval_duration":16690431,"eval_count":13,"eval_duration":163099454}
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
    body: '{"model":"smollm2-taught","stream":true,"options":{"num_predict":32},"messages":[{"role":"user","content":"What
      is the capital of France?"},{"role":"assistant","content":"Paris.","thinking":"I know France."},{"role":"user","content":"What
      is the capital of Spain?"}],"tools":[],"think":true}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/x-ndjson
      date:
      - Sat, 02 Jan 2027 15:25:32 GMT
    body:
      string: |
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.331617223Z","message":{"role":"assistant","content":"","thinking":"I"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.345303335Z","message":{"role":"assistant","content":"","thinking":" know"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.361604676Z","message":{"role":"assistant","content":"","thinking":" Spain"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.383699263Z","message":{"role":"assistant","content":"","thinking":"."},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.437590839Z","message":{"role":"assistant","content":"Mad"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.456459928Z","message":{"role":"assistant","content":"rid"},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.465662977Z","message":{"role":"assistant","content":"."},"done":false}
        {"model":"smollm2-taught","created_at":"2027-01-02T15:25:32.47998695Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":364888906,"load_duration":62889541,"prompt_eval_count":107,"prompt_eval_duration":104902910,"eval_count":14,"eval_duration":186985173}
