"""Compiled code: playouts, searches and network inference. Tested against `seeno.rules`."""
