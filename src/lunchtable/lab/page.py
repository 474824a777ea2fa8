"""A report or a comparison as HTML: one whole file, or a part of a page on the site."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from lunchtable.lab import charts
from lunchtable.lab.comparison import Comparison
from lunchtable.lab.layout import INTERVALS, lay_out
from lunchtable.lab.report import Report
from lunchtable.lab.verdict import SIDES

TEMPLATES = Path(__file__).parent / "templates"

_templates = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_templates.globals.update(charts=charts, SIDES=SIDES, INTERVALS=INTERVALS)


def as_html(found: Report | Comparison) -> str:
    return _templates.get_template("report.html").render(layout=lay_out(found))


def as_part_of_a_page(found: Report | Comparison) -> Markup:
    """It needs `verdict.css`, and the site's colours."""
    return Markup(_templates.get_template("verdict.html").render(layout=lay_out(found)))
