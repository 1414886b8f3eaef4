"""What can be done in a club. A command is a function of a ``ClubChange``, in one transaction."""
