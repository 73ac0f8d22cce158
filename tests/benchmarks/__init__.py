"""Measures the real bot process through the rig. Only ratios from one run mean anything."""
