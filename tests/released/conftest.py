"""Files that blockproof 0.1.0 wrote. Tests copy them; they are no tests themselves."""

collect_ignore_glob = ["*"]
