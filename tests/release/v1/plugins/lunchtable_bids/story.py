from lunchtable.kit.story import Diagram, Facts, Heading, Paragraph, Quote


def tell(view, names, log):
    yield Heading("The auction")
    yield Facts([("Prize", str(view.prize))])
    yield Diagram("[gavel]")
    for line in log:
        yield Paragraph(line.text, aside=line.kind == "notice")
        yield from (Quote(words, heading) for heading, words in line.prose.items())
