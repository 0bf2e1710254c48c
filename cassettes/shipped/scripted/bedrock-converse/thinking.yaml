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
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The
      lookup tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]},"additionalModelRequestFields":{"thinking":{"type":"enabled","budget_tokens":1024}}}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"metrics":{"latencyMs":0},"output":{"message":{"content":[{"reasoningContent":{"reasoningText":{"text":"thought
        #94fea4","signature":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="}}},{"text":"let
        me look #e2a871"},{"toolUse":{"toolUseId":"tooluse_9949997b3454e71a6a821c98","name":"lookup","input":{"query":"query
        a #5ec197"},"type":"tool_use"}}],"role":"assistant"}},"stopReason":"tool_use","usage":{"inputTokens":37,"outputTokens":19,"serverToolUsage":{},"totalTokens":56}}'
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]},{"role":"assistant","content":[{"reasoningContent":{"reasoningText":{"text":"thought
      #94fea4","signature":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="}}},{"text":"let
      me look #e2a871"},{"toolUse":{"toolUseId":"tooluse_9949997b3454e71a6a821c98","name":"lookup","input":{"query":"query
      a #5ec197"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"tooluse_9949997b3454e71a6a821c98","content":[{"text":"result
      0 #335715"}]}}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The lookup
      tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]},"additionalModelRequestFields":{"thinking":{"type":"enabled","budget_tokens":1024}}}'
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
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The
      lookup tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]},"additionalModelRequestFields":{"thinking":{"type":"enabled","budget_tokens":1024}}}'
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
        InAiOiJhYmNkZWZnaGlqa2wifbF+50YAAADLAAAAVw7owvQLOmV2ZW50LXR5cGUHABFjb250ZW50
        QmxvY2tEZWx0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBl
        BwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjowLCJkZWx0YSI6eyJyZWFzb25pbmdDb250ZW50
        Ijp7InRleHQiOiJ0aG91Z2h0ICM5NGYifX0sInAiOiJhYmNkZWZnaGlqa2xtbm9wcSJ9722OkwAA
        AMIAAABXA/ighQs6ZXZlbnQtdHlwZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpjb250ZW50LXR5cGUH
        ABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5k
        ZXgiOjAsImRlbHRhIjp7InJlYXNvbmluZ0NvbnRlbnQiOnsidGV4dCI6ImVhNCJ9fSwicCI6ImFi
        Y2RlZmdoaWprbG1ub3BxIn2K9VCbAAAB0AAAAFfShLfCCzpldmVudC10eXBlBwARY29udGVudEJs
        b2NrRGVsdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcA
        BWV2ZW50eyJjb250ZW50QmxvY2tJbmRleCI6MCwiZGVsdGEiOnsicmVhc29uaW5nQ29udGVudCI6
        eyJzaWduYXR1cmUiOiJFcVFCKysvLzB4c2tlOWdFd0ZKSnBJZUd2MlZKU1VTV04yNHljdm5vMTRJ
        Z0tkSU5vejNRRmlsNHNPb2VaUnlJSndhYXpTWE1VM3ExQW5ZU3k3UDVGU0s2c09wQ0pCcDBGR2cr
        Um0vZU5mejliNmk4VGxYVHlYRExvN1NPTHJpUHRHQnRYdlRzNThPQ2hNNnh2RHFIMVBOOXRNSHNM
        ZkxXMzFjT1JPT1VTYU4rVlRSa1F0VGFPUHRrdkptZ0hCM3hiZHh5YWpYN1FMdkRFNlpOWDVPR3FJ
        VFRDUEcra29UMWJjRjlOV2RVdnA3dEhqZzlIZlgvbnUzVW81aWUyMmo3bVVaWXJRS0FianM9In19
        LCJwIjoiYWJjZGVmZ2hpamtsbW5vcHEifaUZTwUAAACUAAAAVsOsqngLOmV2ZW50LXR5cGUHABBj
        b250ZW50QmxvY2tTdG9wDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdl
        LXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjAsInAiOiJhYmNkZWZnaGlqa2xtbm9w
        In3KsHRKAAAAtgAAAFcPquaKCzpldmVudC10eXBlBwARY29udGVudEJsb2NrRGVsdGENOmNvbnRl
        bnQtdHlwZQcAEGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50
        QmxvY2tJbmRleCI6MSwiZGVsdGEiOnsidGV4dCI6ImxldCBtZSBsb29rICJ9LCJwIjoiYWJjZGVm
        Z2hpamtsbW5vcHEifRfWqSwAAACxAAAAV72KOpoLOmV2ZW50LXR5cGUHABFjb250ZW50QmxvY2tE
        ZWx0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZl
        bnR7ImNvbnRlbnRCbG9ja0luZGV4IjoxLCJkZWx0YSI6eyJ0ZXh0IjoiI2UyYTg3MSJ9LCJwIjoi
        YWJjZGVmZ2hpamtsbW5vcHEifaAv/8QAAACUAAAAVsOsqngLOmV2ZW50LXR5cGUHABBjb250ZW50
        QmxvY2tTdG9wDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUH
        AAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjEsInAiOiJhYmNkZWZnaGlqa2xtbm9wIn1vO+RE
        AAAA/QAAAFcgiY/SCzpldmVudC10eXBlBwARY29udGVudEJsb2NrU3RhcnQNOmNvbnRlbnQtdHlw
        ZQcAEGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJjb250ZW50QmxvY2tJ
        bmRleCI6Miwic3RhcnQiOnsidG9vbFVzZSI6eyJuYW1lIjoibG9va3VwIiwidG9vbFVzZUlkIjoi
        dG9vbHVzZV85OTQ5OTk3YjM0NTRlNzFhNmE4MjFjOTgiLCJ0eXBlIjoidG9vbF91c2UifX0sInAi
        OiJhYmNkZWZnaGlqa2xtbm9wcSJ9OR2WyAAAAMYAAABX9ngGRQs6ZXZlbnQtdHlwZQcAEWNvbnRl
        bnRCbG9ja0RlbHRhDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5
        cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjIsImRlbHRhIjp7InRvb2xVc2UiOnsiaW5w
        dXQiOiJ7XCJxdWVyeVwiOlwicXUifX0sInAiOiJhYmNkZWZnaGlqa2xtbm9wcSJ9shpZtgAAAMMA
        AABXPpiJNQs6ZXZlbnQtdHlwZQcAEWNvbnRlbnRCbG9ja0RlbHRhDTpjb250ZW50LXR5cGUHABBh
        cHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgi
        OjIsImRlbHRhIjp7InRvb2xVc2UiOnsiaW5wdXQiOiJlcnkgYSAjNWVjMTkifX0sInAiOiJhYmNk
        ZWZnaGlqa2xtbm9wcSJ9VVtxOgAAALsAAABX9zoiOws6ZXZlbnQtdHlwZQcAEWNvbnRlbnRCbG9j
        a0RlbHRhDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVl
        dmVudHsiY29udGVudEJsb2NrSW5kZXgiOjIsImRlbHRhIjp7InRvb2xVc2UiOnsiaW5wdXQiOiI3
        XCJ9In19LCJwIjoiYWJjZGVmZ2hpamtsbW5vcHEifVarFKMAAACUAAAAVsOsqngLOmV2ZW50LXR5
        cGUHABBjb250ZW50QmxvY2tTdG9wDTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTpt
        ZXNzYWdlLXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjIsInAiOiJhYmNkZWZnaGlq
        a2xtbm9wIn1a1lIXAAAAjAAAAFENWOOYCzpldmVudC10eXBlBwALbWVzc2FnZVN0b3ANOmNvbnRl
        bnQtdHlwZQcAEGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcABWV2ZW50eyJzdG9wUmVh
        c29uIjoidG9vbF91c2UiLCJwIjoiYWJjZGVmZ2hpamsifaRmZ60AAADbAAAATgpj/bYLOmV2ZW50
        LXR5cGUHAAhtZXRhZGF0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2Fn
        ZS10eXBlBwAFZXZlbnR7Im1ldHJpY3MiOnsibGF0ZW5jeU1zIjowfSwidXNhZ2UiOnsiaW5wdXRU
        b2tlbnMiOjM3LCJvdXRwdXRUb2tlbnMiOjE5LCJzZXJ2ZXJUb29sVXNhZ2UiOnt9LCJ0b3RhbFRv
        a2VucyI6NTZ9LCJwIjoiYWJjZGVmZ2gifaUNrZo=
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]},{"role":"assistant","content":[{"reasoningContent":{"reasoningText":{"text":"thought
      #94fea4","signature":"EqQB++//0xske9gEwFJJpIeGv2VJSUSWN24ycvno14IgKdINoz3QFil4sOoeZRyIJwaazSXMU3q1AnYSy7P5FSK6sOpCJBp0FGg+Rm/eNfz9b6i8TlXTyXDLo7SOLriPtGBtXvTs58OChM6xvDqH1PN9tMHsLfLW31cOROOUSaN+VTRkQtTaOPtkvJmgHB3xbdxyajX7QLvDE6ZNX5OGqITTCPG+koT1bcF9NWdUvp7tHjg9HfX/nu3Uo5ie22j7mUZYrQKAbjs="}}},{"text":"let
      me look #e2a871"},{"toolUse":{"toolUseId":"tooluse_9949997b3454e71a6a821c98","name":"lookup","input":{"query":"query
      a #5ec197"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"tooluse_9949997b3454e71a6a821c98","content":[{"text":"result
      0 #335715"}]}}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The lookup
      tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]},"additionalModelRequestFields":{"thinking":{"type":"enabled","budget_tokens":1024}}}'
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
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The
      lookup tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]},"additionalModelRequestFields":{"thinking":{"type":"enabled","budget_tokens":1024}}}'
  response:
    status:
      code: 200
      message: OK
    headers:
      content-type:
      - application/json
    body:
      string: '{"metrics":{"latencyMs":0},"output":{"message":{"content":[{"reasoningContent":{"redactedContent":"RXFRQisrLy9kbVQzOEhJNU54VSttOTdiRXBhVkNJNTRVdVkvS3c0UG1ET2xxbGxEbmVFR2pNK2U5WFZ5SCt3MmFBV0JubFBaRlZ4VHB3ajQ5Wk5jK0x5QWJOQ1lGRDloQUtUOTJCMWZhQXA4dGdyZFEydEtOMWJEWGZaendPSEtjaCtCUzdwV0VkeXdmV1ZBRElGOFhHdlExRW9hYXlPSkltblhvL1RxZ2FjTzhnUXFNSEkvMGtobzJJbEFQTGtjLzJmMkpUZEhJeDZLdjBpMG9sYlpXS1hseDhOczFRZ0tLeDBqVUg3UlZ2cC9aeGJIM014SjE5OFpLSEExeEIrQTVLRnV2dTVaaGVjPQ=="}},{"toolUse":{"toolUseId":"tooluse_c68c0622037eeffee6c8c5cb","name":"lookup","input":{"query":"query
        a #5ec197"},"type":"tool_use"}}],"role":"assistant"}},"stopReason":"tool_use","usage":{"inputTokens":37,"outputTokens":19,"serverToolUsage":{},"totalTokens":56}}'
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]},{"role":"assistant","content":[{"reasoningContent":{"redactedContent":"RXFRQisrLy9kbVQzOEhJNU54VSttOTdiRXBhVkNJNTRVdVkvS3c0UG1ET2xxbGxEbmVFR2pNK2U5WFZ5SCt3MmFBV0JubFBaRlZ4VHB3ajQ5Wk5jK0x5QWJOQ1lGRDloQUtUOTJCMWZhQXA4dGdyZFEydEtOMWJEWGZaendPSEtjaCtCUzdwV0VkeXdmV1ZBRElGOFhHdlExRW9hYXlPSkltblhvL1RxZ2FjTzhnUXFNSEkvMGtobzJJbEFQTGtjLzJmMkpUZEhJeDZLdjBpMG9sYlpXS1hseDhOczFRZ0tLeDBqVUg3UlZ2cC9aeGJIM014SjE5OFpLSEExeEIrQTVLRnV2dTVaaGVjPQ=="}},{"toolUse":{"toolUseId":"tooluse_c68c0622037eeffee6c8c5cb","name":"lookup","input":{"query":"query
      a #5ec197"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"tooluse_c68c0622037eeffee6c8c5cb","content":[{"text":"result
      0 #335715"}]}}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The lookup
      tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]},"additionalModelRequestFields":{"thinking":{"type":"enabled","budget_tokens":1024}}}'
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
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The
      lookup tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]},"additionalModelRequestFields":{"thinking":{"type":"enabled","budget_tokens":1024}}}'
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
        InAiOiJhYmNkZWZnaGlqa2wifbF+50YAAAIyAAAAVwYEUdMLOmV2ZW50LXR5cGUHABFjb250ZW50
        QmxvY2tEZWx0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBl
        BwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjowLCJkZWx0YSI6eyJyZWFzb25pbmdDb250ZW50
        Ijp7InJlZGFjdGVkQ29udGVudCI6IlJYRlJRaXNyTHk5a2JWUXpPRWhKTlU1NFZTdHRPVGRpUlhC
        aFZrTkpOVFJWZFZrdlMzYzBVRzFFVDJ4eGJHeEVibVZGUjJwTksyVTVXRlo1U0N0M01tRkJWMEp1
        YkZCYVJsWjRWSEIzYWpRNVdrNWpLMHg1UVdKT1ExbEdSRGxvUVV0VU9USkNNV1poUVhBNGRHZHla
        RkV5ZEV0T01XSkVXR1phZW5kUFNFdGphQ3RDVXpkd1YwVmtlWGRtVjFaQlJFbEdPRmhIZGxFeFJX
        OWhZWGxQU2tsdGJsaHZMMVJ4WjJGalR6aG5VWEZOU0Vrdk1HdG9iekpKYkVGUVRHdGpMekptTWtw
        VVpFaEplRFpMZGpCcE1HOXNZbHBYUzFoc2VEaE9jekZSWjB0TGVEQnFWVWczVWxaMmNDOWFlR0pJ
        TTAxNFNqRTVPRnBMU0VFeGVFSXJRVFZMUm5WMmRUVmFhR1ZqUFE9PSJ9fSwicCI6ImFiY2RlZmdo
        aWprbG1ub3BxIn098XrrAAAAlAAAAFbDrKp4CzpldmVudC10eXBlBwAQY29udGVudEJsb2NrU3Rv
        cA06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7
        ImNvbnRlbnRCbG9ja0luZGV4IjowLCJwIjoiYWJjZGVmZ2hpamtsbW5vcCJ9yrB0SgAAAP0AAABX
        IImP0gs6ZXZlbnQtdHlwZQcAEWNvbnRlbnRCbG9ja1N0YXJ0DTpjb250ZW50LXR5cGUHABBhcHBs
        aWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsiY29udGVudEJsb2NrSW5kZXgiOjEs
        InN0YXJ0Ijp7InRvb2xVc2UiOnsibmFtZSI6Imxvb2t1cCIsInRvb2xVc2VJZCI6InRvb2x1c2Vf
        YzY4YzA2MjIwMzdlZWZmZWU2YzhjNWNiIiwidHlwZSI6InRvb2xfdXNlIn19LCJwIjoiYWJjZGVm
        Z2hpamtsbW5vcHEifdBhkWIAAADGAAAAV/Z4BkULOmV2ZW50LXR5cGUHABFjb250ZW50QmxvY2tE
        ZWx0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZl
        bnR7ImNvbnRlbnRCbG9ja0luZGV4IjoxLCJkZWx0YSI6eyJ0b29sVXNlIjp7ImlucHV0Ijoie1wi
        cXVlcnlcIjpcInF1In19LCJwIjoiYWJjZGVmZ2hpamtsbW5vcHEifUC7fBoAAADDAAAAVz6YiTUL
        OmV2ZW50LXR5cGUHABFjb250ZW50QmxvY2tEZWx0YQ06Y29udGVudC10eXBlBwAQYXBwbGljYXRp
        b24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjoxLCJkZWx0
        YSI6eyJ0b29sVXNlIjp7ImlucHV0IjoiZXJ5IGEgIzVlYzE5In19LCJwIjoiYWJjZGVmZ2hpamts
        bW5vcHEifeBgFEMAAAC7AAAAV/c6IjsLOmV2ZW50LXR5cGUHABFjb250ZW50QmxvY2tEZWx0YQ06
        Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7ImNv
        bnRlbnRCbG9ja0luZGV4IjoxLCJkZWx0YSI6eyJ0b29sVXNlIjp7ImlucHV0IjoiN1wifSJ9fSwi
        cCI6ImFiY2RlZmdoaWprbG1ub3BxIn2nfqvHAAAAlAAAAFbDrKp4CzpldmVudC10eXBlBwAQY29u
        dGVudEJsb2NrU3RvcA06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10
        eXBlBwAFZXZlbnR7ImNvbnRlbnRCbG9ja0luZGV4IjoxLCJwIjoiYWJjZGVmZ2hpamtsbW5vcCJ9
        bzvkRAAAAIwAAABRDVjjmAs6ZXZlbnQtdHlwZQcAC21lc3NhZ2VTdG9wDTpjb250ZW50LXR5cGUH
        ABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsic3RvcFJlYXNvbiI6InRv
        b2xfdXNlIiwicCI6ImFiY2RlZmdoaWprIn2kZmetAAAA2wAAAE4KY/22CzpldmVudC10eXBlBwAI
        bWV0YWRhdGENOmNvbnRlbnQtdHlwZQcAEGFwcGxpY2F0aW9uL2pzb24NOm1lc3NhZ2UtdHlwZQcA
        BWV2ZW50eyJtZXRyaWNzIjp7ImxhdGVuY3lNcyI6MH0sInVzYWdlIjp7ImlucHV0VG9rZW5zIjoz
        Nywib3V0cHV0VG9rZW5zIjoxOSwic2VydmVyVG9vbFVzYWdlIjp7fSwidG90YWxUb2tlbnMiOjU2
        fSwicCI6ImFiY2RlZmdoIn2lDa2a
- request:
    method: POST
    uri: https://amazonaws.com/model/us.anthropic.claude-sonnet-4-5-20250929-v1%3A0/converse-stream
    headers:
      content-type:
      - application/json
    body: '{"messages":[{"role":"user","content":[{"text":"question #68523d"}]},{"role":"assistant","content":[{"reasoningContent":{"redactedContent":"RXFRQisrLy9kbVQzOEhJNU54VSttOTdiRXBhVkNJNTRVdVkvS3c0UG1ET2xxbGxEbmVFR2pNK2U5WFZ5SCt3MmFBV0JubFBaRlZ4VHB3ajQ5Wk5jK0x5QWJOQ1lGRDloQUtUOTJCMWZhQXA4dGdyZFEydEtOMWJEWGZaendPSEtjaCtCUzdwV0VkeXdmV1ZBRElGOFhHdlExRW9hYXlPSkltblhvL1RxZ2FjTzhnUXFNSEkvMGtobzJJbEFQTGtjLzJmMkpUZEhJeDZLdjBpMG9sYlpXS1hseDhOczFRZ0tLeDBqVUg3UlZ2cC9aeGJIM014SjE5OFpLSEExeEIrQTVLRnV2dTVaaGVjPQ=="}},{"toolUse":{"toolUseId":"tooluse_c68c0622037eeffee6c8c5cb","name":"lookup","input":{"query":"query
      a #5ec197"}}}]},{"role":"user","content":[{"toolResult":{"toolUseId":"tooluse_c68c0622037eeffee6c8c5cb","content":[{"text":"result
      0 #335715"}]}}]}],"toolConfig":{"tools":[{"toolSpec":{"name":"lookup","description":"The lookup
      tool #5458c0","inputSchema":{"json":{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}}}}]},"additionalModelRequestFields":{"thinking":{"type":"enabled","budget_tokens":1024}}}'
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
