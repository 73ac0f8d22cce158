"""Every feature builds on this: the casino, its transactions, accounts and limits. It imports no feature."""
