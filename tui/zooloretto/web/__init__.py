"""The Zooloretto table in a browser."""
