"""Practice: endless questions in rising lessons, for the page, the terminal and paper."""
