"""The rules of Calvinball Redux, apart from how they are shown."""
