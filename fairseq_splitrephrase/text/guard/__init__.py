"""Which splits of a sentence are sure to say what it says.

Looking for lost and invented words is not enough: "Do not crush it, or take two" becomes "Take
two" with every word in place. So the guard works the other way round. It finds the places where
the sentence may be cut, and the words that may open each new sentence. A model chooses among those.
"""

from .reading import Parse
from .rephrasing import RephrasingGuard
from .verdict import Guard

__all__ = ["Guard", "Parse", "RephrasingGuard"]
