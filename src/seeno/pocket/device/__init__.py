"""What stands in for the server in a browser. ``js/pocket/worker.js`` runs it in Pyodide.

Its only caller is Seeno's own page on the same device, so the shape of a request is trusted.
"""
