"""The core is what every feature shares: answering Discord in time, building screens, and posting.

It knows no feature. It may use the casino's core and the pictures.
"""
