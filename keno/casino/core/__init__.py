"""The core is the casino, its transactions, accounts and limits. It may use the store, but no feature."""
