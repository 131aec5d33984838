import sys

from .update import update

if sys.version_info < (3, 13):
    sys.exit("The latest releases use syntax that this Python cannot parse. Run this with Python 3.13 or later.")
update()
