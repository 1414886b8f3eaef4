"""The score pad: what people wrote down (``entries``), and what follows from it (``reckoning``)."""
