"""What every game is made of: the protocols, errors, events, phrases and chance."""
