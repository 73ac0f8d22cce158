"""Put on a bot process's PYTHONPATH, so that Python runs its sitecustomize before the bot."""
