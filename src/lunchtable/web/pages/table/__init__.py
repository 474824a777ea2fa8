"""The page of one table: its regions, its forms and its socket."""
