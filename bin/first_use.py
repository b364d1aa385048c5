"""Where `adam` starts when it has no working environment. Standard library, Python 3.9+."""

import os
import sys

sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.abspath(__file__))))

from adam.install import environment

environment.start(sys.argv[1:])
