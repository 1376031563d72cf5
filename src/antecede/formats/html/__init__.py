"""A result as a page that needs no other file, or as a notebook's output.

Both are drawn in the browser by the explorer's own modules, which are in `drawing/`.
"""

from antecede.formats.html.page import notebook_view, write

__all__ = ["notebook_view", "write"]
