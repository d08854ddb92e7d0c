"""Which splits of a sentence are sure to say what it says.

Looking for lost and invented words is not enough: "Do not crush it, or take two" becomes "Take
two" with every word in place. So the guard works the other way round. It finds the places where
the sentence may be cut, and accepts only output that is the sentence cut there, with each new
sentence given the right subject.
"""

from .verdict import Guard

__all__ = ["Guard"]
