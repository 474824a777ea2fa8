from lunchtable.kit.text import printable


def board(view, seat, names):
    return printable(f"{names[0]} eyes a prize of {view.prize}.")
