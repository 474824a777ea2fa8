"""The rules of Nerds Unite!, apart from how they are shown."""
