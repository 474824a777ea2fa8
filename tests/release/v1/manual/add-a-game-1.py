class Hold(Move, frozen=True, tag="hold"):
    boast: Annotated[str, Text(label="A boast", max_length=100, lines=1)] = ""

    def label(self, view: View, names: Names) -> str:
        return f"Hold, and bank {view.pot}"
