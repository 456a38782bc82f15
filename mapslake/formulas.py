"""Text that a spreadsheet would run as a formula. After an apostrophe it does not."""

FORMULA_STARTS = "=@\t\r\n+-"
# A signed number is left as it is. Python, Arrow and PostgreSQL read this pattern alike.
FORMULA = r"^([=@\t\r\n]|[+-][0-9.,]*[^0-9.,])"
DEFUSED = r"'\1"
