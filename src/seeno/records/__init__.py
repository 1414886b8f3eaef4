"""Records and sheets: read, checked by replay, told in words, and written."""
