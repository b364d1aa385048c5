"""Where `adam` starts when it has no environment yet. Standard library, Python 3.9+."""

import os
import sys

sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.abspath(__file__))))

from adam.errors import AdamError
from adam.install import environment

try:
    sys.exit(environment.run(environment.ensure(), sys.argv[1:]))
except AdamError as error:
    sys.exit(f"adam: {error.message}\n{error.hint}")
except KeyboardInterrupt:
    sys.exit("\nAborted!")
