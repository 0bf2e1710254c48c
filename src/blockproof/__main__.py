import sys

from blockproof.conformance.cli import main

sys.exit(main())
