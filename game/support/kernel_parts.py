"""A kernel as a part of the kernels that call it.

Left to itself, numba makes each called kernel a program of its own: wrapped for Python, optimised,
turned into machine code and cached, and again for each constant that it is called with. All that
is wasted on code that ends up inlined. A part stops at LLVM's intermediate code.

This is the one file that reaches into numba, and the reason why requirements.txt caps its version.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable


class _Unfinished(JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into other code, and is optimised there."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def register_part(
    kernel: Callable[..., Any], function: Callable[..., Any], options: dict[str, object]
) -> None:
    """Where compiled code calls `kernel`, have it run `function`."""

    @cache
    def part(arguments: tuple[Any, ...]) -> Any:
        flags, target = compiler.Flags(), cpu_target.target_context
        cpu_target.options.parse_as_flags(flags, options | {"nopython": True})
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        library = _Unfinished(target.codegen(), function.__name__)
        return compiler.compile_extra(
            cpu_target.typing_context, target, function, arguments, None, flags, {}, library
        )

    @wraps(function)  # numba reads the parameters from it
    def signature(*arguments: Any) -> Any:
        return part(tuple(map(types.unliteral, arguments))).signature

    def call(context: Any, builder: Any, called: Any, values: Any) -> Any:
        made = part(called.args)
        context.add_linking_libs([made.library])
        return context.call_internal(builder, made.fndesc, called, values)

    type_callable(kernel)(lambda _: signature)
    lower_builtin(kernel, types.VarArg(types.Any))(call)
