"""Faults, against the real process. Short forms by default, and full forms with KENO_TEST_FULL=1."""
