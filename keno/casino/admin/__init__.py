"""This package holds what a server's admins can do to bankrolls, settings and seasons, and imports.

It may use every other feature of the casino. Each change is one transaction, and goes in the admin log.
"""
