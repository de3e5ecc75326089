"""The questions of the Zooloretto table, and what a player may open beside the board."""
