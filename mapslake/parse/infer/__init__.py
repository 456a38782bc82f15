"""What a table with no spec seems to hold. It serves `mapslake new` and `mapslake harmonize`."""
