"""One player's affairs live here: daily money and gifts, history, leaderboards, proofs and their data.

They may use every feature of the casino but `admin`.
"""
