"""What a running server has: the database, live tables, timers and worker processes. No HTTP."""
