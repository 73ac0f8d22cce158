"""Pure functions from the casino's results to messages. All that Discord users read is here."""
