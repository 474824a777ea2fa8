"""What bots write, and what "surprise me" suggests."""
