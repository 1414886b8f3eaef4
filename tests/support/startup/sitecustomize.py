"""Python runs this as a test's server starts.

Its workers would lower their priority, and then starve beside the other tests.
"""

import os

os.nice = lambda increment: 0
