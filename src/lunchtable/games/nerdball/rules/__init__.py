"""The rules of Nerdball, apart from how they are shown."""
