"""Jinja with less bookkeeping, which would otherwise cost more than a board's own markup.

Templates mean exactly what they do in plain Jinja, and the tests compare the two.
"""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

_PLAIN = {type, FunctionType, MethodType, BuiltinFunctionType, type(lru_cache(len))}
_escape_short = lru_cache(maxsize=1024)(escape)
_SHORT = 60


def escaped(value: object) -> object:
    """What `{{ value }}` writes. Making a `Markup` is the slow part, and few values need one."""
    if type(value) is Markup:
        return value
    if type(value) is int:
        return str(value)
    if type(value) is str and len(value) <= _SHORT:
        return _escape_short(value)
    return escape(value)


class QuickGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:  # noqa: N802
        # Jinja is asked only about what is not simply an attribute.
        self.write("(found if (found := getattr(owner := ")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing")
        self.write(f" else environment.getattr(owner, {node.attr!r}))")


class QuickContext(Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        # Jinja asks each callable whether it wants the context, which costs more than most calls.
        plain = function.__func__ if type(function) is MethodType else function
        if type(function) is Macro:
            args = (self.eval_ctx, *args)
        elif type(plain) not in _PLAIN or hasattr(plain, "jinja_pass_arg"):
            return super().call(function, *args, **kwargs)
        if kwargs:
            kwargs.pop("_block_vars", None)
            kwargs.pop("_loop_vars", None)
        return function(*args, **kwargs)


class QuickEnvironment(Environment):
    code_generator_class = QuickGenerator
    context_class = QuickContext

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is copied on each render, which takes longer than a small template.
        return {**self.globals, **(d or {})}
