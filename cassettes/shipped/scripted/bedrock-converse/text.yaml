version: 1
blockproof:
  format: 1
  origin: scripted
  source: blockproof's fake provider; no real server sent these replies
interactions:
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse
    headers:
      content-type:
      - application/json
    body: '{"system":[{"text":"role #cc7bc1"},{"text":"style #620eed"},{"text":"format #7c7dd8"}],"messages":[{"role":"user","content":[{"text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"metrics":{"latencyMs":0},"output":{"message":{"content":[{"text":"answer #f4ff13 in enough
        words to take several deltas"}],"role":"assistant"}},"stopReason":"end_turn","usage":{"inputTokens":37,"outputTokens":19,"serverToolUsage":{},"totalTokens":56}}'
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream
    headers:
      content-type:
      - application/json
    body: '{"system":[{"text":"role #cc7bc1"},{"text":"style #620eed"},{"text":"format #7c7dd8"}],"messages":[{"role":"user","content":[{"text":"question
      #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/vnd.amazon.eventstream
    body:
      string: !!binary |
        AAAAiQAAAFJcsT1SCzpldmVudC10eXBlBwAMbWVzc2FnZVN0YXJ0DTpjb250ZW50LXR5cGUHABBh
        cHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsicm9sZSI6ImFzc2lzdGFudCIs
        InAiOiJhYmNkZWZnaGlqa2wifbF+50YAAAC2AAAAVw+q5ooLOmV2ZW50LXR5cGUHABFjb250ZW50
        QmxvY2tEZWx0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBl
        BwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjowLCJkZWx0YSI6eyJ0ZXh0IjoiYW5zd2VyICNm
        NGZmIn0sInAiOiJhYmNkZWZnaGlqa2xtbm9wcSJ9Cnd/ggAAALYAAABXD6rmigs6ZXZlbnQtdHlw
        ZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTpt
        ZXNzYWdlLXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjAsImRlbHRhIjp7InRleHQi
        OiIxMyBpbiBlbm91Z2gifSwicCI6ImFiY2RlZmdoaWprbG1ub3BxIn0MEhbPAAAAtgAAAFcPquaK
        CzpldmVudC10eXBlBwARY29udGVudEJsb2NrRGVsdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0
        aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50QmxvY2tJbmRleCI6MCwiZGVs
        dGEiOnsidGV4dCI6IiB3b3JkcyB0byB0YSJ9LCJwIjoiYWJjZGVmZ2hpamtsbW5vcHEiff9aRFcA
        AAC2AAAAVw+q5ooLOmV2ZW50LXR5cGUHABFjb250ZW50QmxvY2tEZWx0YQ06Y29udGVudC10eXBl
        BwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7ImNvbnRlbnRCbG9ja0lu
        ZGV4IjowLCJkZWx0YSI6eyJ0ZXh0Ijoia2Ugc2V2ZXJhbCBkIn0sInAiOiJhYmNkZWZnaGlqa2xt
        bm9wcSJ9jPSVFgAAAK8AAABXYloTeQs6ZXZlbnQtdHlwZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpj
        b250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsiY29u
        dGVudEJsb2NrSW5kZXgiOjAsImRlbHRhIjp7InRleHQiOiJlbHRhcyJ9LCJwIjoiYWJjZGVmZ2hp
        amtsbW5vcHEifUjYnXAAAACUAAAAVsOsqngLOmV2ZW50LXR5cGUHABBjb250ZW50QmxvY2tTdG9w
        DTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsi
        Y29udGVudEJsb2NrSW5kZXgiOjAsInAiOiJhYmNkZWZnaGlqa2xtbm9wIn3KsHRKAAAAjAAAAFEN
        WOOYCzpldmVudC10eXBlBwALbWVzc2FnZVN0b3ANOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9u
        L2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJzdG9wUmVhc29uIjoiZW5kX3R1cm4iLCJwIjoi
        YWJjZGVmZ2hpamsifZeryz0AAADbAAAATgpj/bYLOmV2ZW50LXR5cGUHAAhtZXRhZGF0YQ06Y29u
        dGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7Im1ldHJp
        Y3MiOnsibGF0ZW5jeU1zIjowfSwidXNhZ2UiOnsiaW5wdXRUb2tlbnMiOjM3LCJvdXRwdXRUb2tl
        bnMiOjE5LCJzZXJ2ZXJUb29sVXNhZ2UiOnt9LCJ0b3RhbFRva2VucyI6NTZ9LCJwIjoiYWJjZGVm
        Z2gifaUNrZo=
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: "{\"metrics\":{\"latencyMs\":0},\"output\":{\"message\":{\"content\":[{\"text\":\"answer
        #f4ff13 one\Ltwo\Pthree\Nfour\\u000bfive\\fsix\\u001cseven\"}],\"role\":\"assistant\"}},\"stopReason\":\"end_turn\",\"usage\":{\"inputTokens\":37,\"outputTokens\":19,\"serverToolUsage\":{},\"totalTokens\":56}}"
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/vnd.amazon.eventstream
    body:
      string: !!binary |
        AAAAiQAAAFJcsT1SCzpldmVudC10eXBlBwAMbWVzc2FnZVN0YXJ0DTpjb250ZW50LXR5cGUHABBh
        cHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsicm9sZSI6ImFzc2lzdGFudCIs
        InAiOiJhYmNkZWZnaGlqa2wifbF+50YAAAC2AAAAVw+q5ooLOmV2ZW50LXR5cGUHABFjb250ZW50
        QmxvY2tEZWx0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBl
        BwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjowLCJkZWx0YSI6eyJ0ZXh0IjoiYW5zd2VyICNm
        NGZmIn0sInAiOiJhYmNkZWZnaGlqa2xtbm9wcSJ9Cnd/ggAAALoAAABXyloLiws6ZXZlbnQtdHlw
        ZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTpt
        ZXNzYWdlLXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjAsImRlbHRhIjp7InRleHQi
        OiIxMyBvbmXigKh0d2/igKl0In0sInAiOiJhYmNkZWZnaGlqa2xtbm9wcSJ96hz7jQAAALwAAABX
        RRr+Kws6ZXZlbnQtdHlwZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpjb250ZW50LXR5cGUHABBhcHBs
        aWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjAs
        ImRlbHRhIjp7InRleHQiOiJocmVlwoVmb3VyXHUwMDBiZmkifSwicCI6ImFiY2RlZmdoaWprbG1u
        b3BxIn3FpjExAAAAvAAAAFdFGv4rCzpldmVudC10eXBlBwARY29udGVudEJsb2NrRGVsdGENOmNv
        bnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250
        ZW50QmxvY2tJbmRleCI6MCwiZGVsdGEiOnsidGV4dCI6InZlXGZzaXhcdTAwMWNzZXZlbiJ9LCJw
        IjoiYWJjZGVmZ2hpamtsbW5vcHEiffkU46gAAACUAAAAVsOsqngLOmV2ZW50LXR5cGUHABBjb250
        ZW50QmxvY2tTdG9wDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5
        cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjAsInAiOiJhYmNkZWZnaGlqa2xtbm9wIn3K
        sHRKAAAAjAAAAFENWOOYCzpldmVudC10eXBlBwALbWVzc2FnZVN0b3ANOmNvbnRlbnQtdHlwZQcA
        EGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJzdG9wUmVhc29uIjoiZW5k
        X3R1cm4iLCJwIjoiYWJjZGVmZ2hpamsifZeryz0AAADbAAAATgpj/bYLOmV2ZW50LXR5cGUHAAht
        ZXRhZGF0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAF
        ZXZlbnR7Im1ldHJpY3MiOnsibGF0ZW5jeU1zIjowfSwidXNhZ2UiOnsiaW5wdXRUb2tlbnMiOjM3
        LCJvdXRwdXRUb2tlbnMiOjE5LCJzZXJ2ZXJUb29sVXNhZ2UiOnt9LCJ0b3RhbFRva2VucyI6NTZ9
        LCJwIjoiYWJjZGVmZ2gifaUNrZo=
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"},{"image":{"format":"png","source":{"bytes":"iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAA00lEQVR4AQHIADf/AL9DaZ0K4OKuV9vIej6jws1ymSDN8Q+IAgBQwqJmOI5nJwMOkWm0UwC0z4GwlDjot3AAe6zp302ebzL61BTx+ENSGVCMgAK+q6IkAMAHEvLtXDB3YmgfTcsGiY4CnoLCE07oKwCxpUx5uGwAa3vCGOOBtT/Z+0eQBWyeO3oA150Ag+LuUTDMlUwQJ4x3PsdwRgZDODGMACVueU0R9IxAjxee0ir0VgDOYTvVURnKcwC5L3BnTvjjN5qK4Bx/wE7gD3y0W/GgZVdzflvFHkBDbQAAAABJRU5ErkJggg=="}}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"metrics":{"latencyMs":0},"output":{"message":{"content":[{"text":"answer #f4ff13 in enough
        words to take several deltas"}],"role":"assistant"}},"stopReason":"end_turn","usage":{"inputTokens":37,"outputTokens":19,"serverToolUsage":{},"totalTokens":56}}'
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"},{"image":{"format":"png","source":{"bytes":"iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAA00lEQVR4AQHIADf/AL9DaZ0K4OKuV9vIej6jws1ymSDN8Q+IAgBQwqJmOI5nJwMOkWm0UwC0z4GwlDjot3AAe6zp302ebzL61BTx+ENSGVCMgAK+q6IkAMAHEvLtXDB3YmgfTcsGiY4CnoLCE07oKwCxpUx5uGwAa3vCGOOBtT/Z+0eQBWyeO3oA150Ag+LuUTDMlUwQJ4x3PsdwRgZDODGMACVueU0R9IxAjxee0ir0VgDOYTvVURnKcwC5L3BnTvjjN5qK4Bx/wE7gD3y0W/GgZVdzflvFHkBDbQAAAABJRU5ErkJggg=="}}}]}]}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/vnd.amazon.eventstream
    body:
      string: !!binary |
        AAAAiQAAAFJcsT1SCzpldmVudC10eXBlBwAMbWVzc2FnZVN0YXJ0DTpjb250ZW50LXR5cGUHABBh
        cHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsicm9sZSI6ImFzc2lzdGFudCIs
        InAiOiJhYmNkZWZnaGlqa2wifbF+50YAAAC2AAAAVw+q5ooLOmV2ZW50LXR5cGUHABFjb250ZW50
        QmxvY2tEZWx0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBl
        BwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjowLCJkZWx0YSI6eyJ0ZXh0IjoiYW5zd2VyICNm
        NGZmIn0sInAiOiJhYmNkZWZnaGlqa2xtbm9wcSJ9Cnd/ggAAALYAAABXD6rmigs6ZXZlbnQtdHlw
        ZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTpt
        ZXNzYWdlLXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjAsImRlbHRhIjp7InRleHQi
        OiIxMyBpbiBlbm91Z2gifSwicCI6ImFiY2RlZmdoaWprbG1ub3BxIn0MEhbPAAAAtgAAAFcPquaK
        CzpldmVudC10eXBlBwARY29udGVudEJsb2NrRGVsdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0
        aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50QmxvY2tJbmRleCI6MCwiZGVs
        dGEiOnsidGV4dCI6IiB3b3JkcyB0byB0YSJ9LCJwIjoiYWJjZGVmZ2hpamtsbW5vcHEiff9aRFcA
        AAC2AAAAVw+q5ooLOmV2ZW50LXR5cGUHABFjb250ZW50QmxvY2tEZWx0YQ06Y29udGVudC10eXBl
        BwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7ImNvbnRlbnRCbG9ja0lu
        ZGV4IjowLCJkZWx0YSI6eyJ0ZXh0Ijoia2Ugc2V2ZXJhbCBkIn0sInAiOiJhYmNkZWZnaGlqa2xt
        bm9wcSJ9jPSVFgAAAK8AAABXYloTeQs6ZXZlbnQtdHlwZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpj
        b250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsiY29u
        dGVudEJsb2NrSW5kZXgiOjAsImRlbHRhIjp7InRleHQiOiJlbHRhcyJ9LCJwIjoiYWJjZGVmZ2hp
        amtsbW5vcHEifUjYnXAAAACUAAAAVsOsqngLOmV2ZW50LXR5cGUHABBjb250ZW50QmxvY2tTdG9w
        DTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsi
        Y29udGVudEJsb2NrSW5kZXgiOjAsInAiOiJhYmNkZWZnaGlqa2xtbm9wIn3KsHRKAAAAjAAAAFEN
        WOOYCzpldmVudC10eXBlBwALbWVzc2FnZVN0b3ANOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9u
        L2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJzdG9wUmVhc29uIjoiZW5kX3R1cm4iLCJwIjoi
        YWJjZGVmZ2hpamsifZeryz0AAADbAAAATgpj/bYLOmV2ZW50LXR5cGUHAAhtZXRhZGF0YQ06Y29u
        dGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7Im1ldHJp
        Y3MiOnsibGF0ZW5jeU1zIjowfSwidXNhZ2UiOnsiaW5wdXRUb2tlbnMiOjM3LCJvdXRwdXRUb2tl
        bnMiOjE5LCJzZXJ2ZXJUb29sVXNhZ2UiOnt9LCJ0b3RhbFRva2VucyI6NTZ9LCJwIjoiYWJjZGVm
        Z2gifaUNrZo=
