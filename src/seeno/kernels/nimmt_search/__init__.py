"""The network and the search of the 6 nimmt! bots."""
