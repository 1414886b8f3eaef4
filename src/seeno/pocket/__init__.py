"""The pocket site: Seeno as static files. ``device/`` is the part that runs in the browser."""
