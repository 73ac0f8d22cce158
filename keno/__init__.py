"""The game of Keno. It knows nothing of Discord."""
