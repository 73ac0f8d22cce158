"""The short form of a fault test is for every run, and the full form is for the figures in the docs."""

import os

FULL = os.environ.get("KENO_TEST_FULL") == "1"


def sized(short, full):
    return full if FULL else short
