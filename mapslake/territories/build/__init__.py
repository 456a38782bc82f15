"""Builds the territories from the first roster, the events since, and the lists that check them."""
