"""Jinja with less bookkeeping, which would otherwise cost more than a board's own markup.

Templates mean exactly what they do in plain Jinja, and the tests compare the two.
"""

from collections.abc import Callable, MutableMapping
from functools import lru_cache, partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from jinja2 import Environment, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

PLAIN = {type, FunctionType, MethodType, BuiltinFunctionType, type(lru_cache(len))}
_ASKS = "hasattr(getattr(callee, '__func__', callee), 'jinja_pass_arg')"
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


@lru_cache(maxsize=1024)
def _escape_short(text: str) -> str:
    return str(escape(text))


def in_context(callee: Callable[..., Any], context: Context, **scopes: Any) -> Callable[..., Any]:
    if type(callee) is Macro:
        return partial(callee, context.eval_ctx)
    return partial(context.call, callee, **scopes)


class QuickGenerator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import PLAIN, escaped as escape, in_context")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:  # noqa: N802
        # Jinja is asked only about what is not simply an attribute.
        self.write("(found if (found := getattr(owner := ")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing")
        self.write(f" else environment.getattr(owner, {node.attr!r}))")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        # Likewise, it makes only the calls that may want its context.
        if node.dyn_args or node.dyn_kwargs:
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        scopes = ", _loop_vars=_loop_vars" * frame.loop_frame
        scopes += ", _block_vars=_block_vars" * frame.block_frame
        self.write("(callee if type(callee := ")
        self.visit(node.node, frame)
        self.write(f") in PLAIN and not {_ASKS} else in_context(callee, context{scopes}))(")
        for argument in node.args:
            self.visit(argument, frame)
            self.write(", ")
        if node.kwargs:  # as a dict, since one may be called "class"
            self.write("**")
            self.visit(
                nodes.Dict([nodes.Pair(nodes.Const(k.key), k.value) for k in node.kwargs]), frame
            )
            self.write(", ")
        self.write("caller=caller)" if forward_caller else ")")


class QuickTemplate(Template):
    def pieces(self, values: dict[str, Any]) -> list[str]:
        """Like `generate`, without the copies that it makes on the way."""
        context = Context(self.environment, {**self.globals, **values}, self.name, self.blocks)
        try:
            return list(self.root_render_func(context))
        except Exception:
            self.environment.handle_exception()
        finally:
            context.vars.clear()  # its macros refer back to it, which would keep all that it read


class QuickEnvironment(Environment):
    code_generator_class = QuickGenerator
    template_class = QuickTemplate

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap is copied on each render, which takes longer than a small template.
        return {**self.globals, **(d or {})}
