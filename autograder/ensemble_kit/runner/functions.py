"""The assignment's functions in a worker: which ones a call reaches, and their stand-ins."""

import contextlib
import functools
from collections.abc import Callable, Mapping, Sequence
from types import FunctionType, ModuleType
from typing import Any, NoReturn

import numpy as np

from ensemble_kit.assignment import function_of, module_of
from ensemble_kit.runner.calls import Form, Unloaded

Function = Callable[..., Any]
_MAX_FORM_DEPTH, _MAX_TUPLE_PARTS = 4, 8
_FORMLESS = {int, float, bool, dict, type(None)}  # Known at a glance, in a student's inner loop.


class NotDefined(NameError):
    pass


class Hangs(BaseException):
    """In place of a call to a function that ran wild in its own question."""


def form_of(value: Any, depth: int = 0) -> Form:
    """The containers of a value: ["list", ["array"]] for a list of arrays, and [] for no kind."""
    if isinstance(value, np.ndarray | np.generic):
        return ["array"]
    if type(value).__name__ == "Tensor":
        return ["tensor"]
    if depth < _MAX_FORM_DEPTH and isinstance(value, list | tuple):
        kind, parts = ("list", 1) if isinstance(value, list) else ("tuple", _MAX_TUPLE_PARTS)
        return [kind, *(form_of(part, depth + 1) for part in value[:parts])]
    return []


def function_in(module: ModuleType, name: str) -> Function:
    if not callable(function := getattr(module, name, None)):
        raise NotDefined(f"{module.__name__}.py has no function {name}.")
    return function


class Functions:
    """Wraps each one as it is defined, which also reaches `from voting import *` and inner calls.

    A stand-in takes the student's function, and gives the one to call in its place.
    """

    def __init__(
        self, questions: Sequence[str], stand_ins: Mapping[str, Callable[[Function], Function]]
    ) -> None:
        self.used: dict[str, Form] = {}  # Each with the form of what it returned.
        self.hanging: Sequence[str] = ()
        self._stand_ins = stand_ins
        self._wrappers: dict[str, list[Function]] = {question: [] for question in questions}
        self._by_module: dict[str, dict[str, str]] = {}
        self._by_name: dict[str, str] = {}
        for question in questions:
            module, name = module_of(question), function_of(question)
            self._by_module.setdefault(module, {})[name] = self._by_name[name] = question

    def adopt(self, module: ModuleType, defined: str) -> str:
        """Gives a complaint if a statement put a value in the place of a function."""
        own = self._by_module.get(module.__name__, {})
        if defined:  # A copy that was pasted into another file counts.
            if question := own.get(defined) or self._by_name.get(defined):
                self._wrap(module, defined, question)
            return ""
        complaint = ""
        for name in own.keys() & vars(module).keys():
            wrappers = self._wrappers[own[name]]
            if callable(vars(module)[name]):
                self._wrap(module, name, own[name])
            elif wrappers:
                vars(module)[name] = wrappers[-1]
                complaint = f"this gives the name {name} to a value, which hides your function."
        return complaint

    def complete(self, module: ModuleType, is_missing: bool = False) -> None:
        """An absent function fails when it is called, not in every module that imports it."""
        for name, question in self._by_module.get(module.__name__, {}).items():
            try:
                function_in(module, name)
            except (NotDefined, Unloaded) as error:
                cause = NotDefined(f"{module.__name__}.py is missing.") if is_missing else error
                vars(module)[name] = functools.partial(_fail, cause)
                self._wrap(module, name, question)

    def _wrap(self, module: ModuleType, name: str, question: str) -> None:
        own = vars(module)[name]
        if not callable(own) or any(own is each for each in self._wrappers[question]):
            return
        function = self._stand_ins[question](own) if question in self._stand_ins else own
        if isinstance(function, type):  # It has to stay a class, so its instances tell of its use.
            if (start := vars(function).get("__init__")) and function.__module__ == module.__name__:
                function.__init__ = self._noting(question, start, start)  # type: ignore[misc]
        else:
            function = self._noting(question, own, function)
        self._wrappers[question].append(function)
        vars(module)[name] = function

    def _noting(self, question: str, own: Function, function: Function) -> Function:
        used = self.used

        @functools.wraps(own)
        def noted(*arguments: Any, **keywords: Any) -> Any:
            known = used.setdefault(question, [])
            if question in self.hanging:
                raise Hangs(function_of(question))
            result = function(*arguments, **keywords)
            if not known and type(result) not in _FORMLESS:
                used[question] = form_of(result)
            return result

        if not isinstance(own, FunctionType):  # Such as lru_cache's cache_clear.
            with contextlib.suppress(Exception):
                vars(noted).update({key: getattr(own, key) for key in dir(own) if key[0] != "_"})
        return noted


def _fail(error: Exception, /, *_: object, **__: object) -> NoReturn:
    raise error.with_traceback(None)
