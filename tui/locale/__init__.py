"""The message catalogues, a folder of `.po` files per language, and the check on them."""
