"""The web front: HTTP, sockets and pages."""
