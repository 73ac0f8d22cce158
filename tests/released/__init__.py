"""What released versions stored and posted must go on working. README.md says how the samples were made."""
