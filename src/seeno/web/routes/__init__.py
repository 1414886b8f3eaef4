"""One module for each group of routes. The app includes the ``router`` of each."""
