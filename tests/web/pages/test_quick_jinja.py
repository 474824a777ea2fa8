import jinja2
import pytest
from markupsafe import Markup

from lunchtable.web.pages.quick_jinja import QuickEnvironment


class Helper:
    def __html__(self):
        return "<i>helper</i>"

    def shout(self, text, end="!"):
        return f"{text}{end}"

    @jinja2.pass_context
    def look_up(self, context, name):
        return context[name]


SOURCES = [
    "{{ value }}",
    "{{ value ~ '<' }} {{ [value, '&'] | join('<') }} {{ value | e | e }}",
    "{% macro wrap(x) %}<b>{{ x }}{{ caller() }}</b>{% endmacro %}"
    "{% call wrap(value) %}{{ value }}{% endcall %}",
    "{% set kept %}<p>{{ value }}</p>{% endset %}{{ kept }}{{ kept + '<' }}",
    "{% for n in range(2) %}{% set m = n %}{{ helper.shout(value, end='<') }}{% endfor %}",
    "{% block a %}{% set b = 1 %}{{ helper.shout(b) }}{{ helper.look_up('value') }}{% endblock %}",
    "{{ {'a': {'b': value}}.a.b }} {{ helper.absent is defined }} {{ value.real | default('-') }}",
    "{% for c in [value] if c.upper %}{{ c.upper().lower() }}{{ loop.index }}{% endfor %}",
    "{{ dict(class=value, a=helper.shout(*[value], **{'end': 1})) }}",
    "{% for n in [1] %}{% set value = n %}{{ helper.look_up('value') }}{% endfor %}",
    "{% filter upper %}{{ value }}{% endfilter %}",
]
VALUES = ["<'\"&>", "<" * 61, Markup("<'\"&>"), 1, True, 1.0, None, ["<"], Helper()]


@pytest.mark.parametrize("source", SOURCES)
def test_a_template_gives_what_plain_jinja_does(source):
    quick = QuickEnvironment(autoescape=True).from_string(source)
    plain = jinja2.Environment(autoescape=True).from_string(source)
    for value in VALUES:
        context = {"value": value, "helper": Helper()}
        assert quick.render(context) == "".join(quick.pieces(context)) == plain.render(context)
