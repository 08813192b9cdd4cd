"""Loading our own solutions as modules, without taking their names in `sys.modules`."""

import builtins
from collections.abc import Mapping
from types import ModuleType
from typing import Any


class ModuleSet(dict[str, ModuleType]):
    """Modules by name, which import each other. For trusted code only."""

    def __init__(self, files: Mapping[str, str]) -> None:
        super().__init__()
        self._files = files

    def __missing__(self, name: str) -> ModuleType:
        source = self._files[f"{name}.py"]
        module = self[name] = ModuleType(name)
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        exec(compile(source, f"<{name}.py>", "exec", dont_inherit=True), vars(module))
        return module

    def _import(self, name: str, *arguments: Any, **keywords: Any) -> ModuleType:
        if f"{name}.py" in self._files:
            return self[name]
        return builtins.__import__(name, *arguments, **keywords)
