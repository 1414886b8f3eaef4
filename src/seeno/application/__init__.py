"""What each request does, whether a server, the terminal or a browser asks."""
