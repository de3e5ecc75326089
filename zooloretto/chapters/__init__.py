"""The rules, a file for each chapter of the rule book: what happens."""
