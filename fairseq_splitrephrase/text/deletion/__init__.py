"""Which sentences of a document may go, and the document without them."""
