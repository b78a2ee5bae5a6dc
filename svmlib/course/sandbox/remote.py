"""Calls between a checker, which holds the hidden tests, and the worker that holds a hand-in.

The checker sends pickles. The worker sends only JSON, since anything that it says may be forged.
Each message is one line. What cannot travel, such as a function or a model, stays where it is,
and the other end gets a number for it.
"""

import base64
import builtins
import io
import json
import operator
import pickle
import sys
import threading
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, Sequence, ValuesView
from dataclasses import replace
from itertools import count
from numbers import Real
from types import FunctionType, MethodType, NoneType
from typing import Any

import numpy as np

from svmlib.checks.answers import Answer, Arguments, Notebook
from svmlib.checks.calling import ERRORS, LIBRARIES, Call, Failure, Function
from svmlib.checks.edits import kinds
from svmlib.checks.localisation import EVIDENCE, MAX_PLACES, Location, Search, Suspect
from svmlib.checks.reading import SLIPS, Place, Reading
from svmlib.checks.values import Other, shorten

PREFIX = b">"  # Marks a line that the checker addresses to the worker.
SECRET_MODULES = ("hidden", "example")  # Those of functions in hidden tests and in examples.
SCALARS = (float, int, str, NoneType)
AS_LISTS = (list, range, Iterator, KeysView, ValuesView, ItemsView)
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, RecursionError)

Exchange = Callable[[bytes], bytes]  # Sends a line, and returns the next one from the other end.
_numbers = count()  # Never reused, so that a function kept from an earlier check is unknown.


class Disconnected(BaseException):
    """The worker has ended, or has said something that makes no sense."""


class WorkerEnd:
    """Does what the checker asks, in the process of the student's code."""

    def __init__(self, notebook: Notebook, exchange: Exchange) -> None:
        self.notebook, self.exchange = notebook, exchange
        self.objects: list[Any] = []
        self.lock = threading.RLock()

    def reply(self, line: bytes) -> bytes:
        """The reply to a request, or nothing for a value that an interrupted call left behind."""
        try:
            kind, *message = self._load(line)
            return self._run(*message) if kind == "call" else b""
        except BaseException as error:
            return self._dump("error", Failure.of(error, self.notebook.namespace))

    # The checker names the next six methods in its pickles.

    def call(self, answer: Answer, cases: Sequence[Arguments], raw: bool) -> list[Call]:
        return self.notebook.call(answer, cases, raw)

    def read(self, answer: Answer) -> Reading:
        return self.notebook.read(answer)

    def locate(self, answer: Answer, search: Search) -> Location:
        return self.notebook.locate(answer, search)

    def uses(self, name: str) -> list[str]:
        return self.notebook.uses(name)

    def kept(self, number: int) -> Any:
        return self.objects[number]

    def stub(self, number: int) -> Function:
        def lent(*arguments: Any, **named: Any) -> Any:
            tracer = sys.gettrace()
            sys.settrace(None)  # A check traces the student's calls, which would slow this down.
            try:
                with self.lock:
                    line = self._dump("call", number, [*arguments], named)
                    while (message := self._load(self.exchange(line)))[0] == "call":
                        line = self._run(*message[1:])
            finally:
                sys.settrace(tracer)
            if message[0] == "error":
                raise ERRORS[message[1].kind](message[1].text)
            return message[1]

        return lent

    def _run(self, function: Function, arguments: Arguments, named: dict[str, Any]) -> bytes:
        try:
            return self._dump("value", function(*arguments, **named))
        except Exception as error:
            return self._dump("error", Failure.of(error, self.notebook.namespace))

    def _load(self, line: bytes) -> Any:
        return _Unpickler(base64.b64decode(line.removeprefix(PREFIX)), self).load()

    def _dump(self, *message: Any) -> bytes:
        return json.dumps(self._encode([*message])).encode() + b"\n"

    def _encode(self, value: Any) -> Any:
        if isinstance(value, SCALARS):
            return value
        if isinstance(value, AS_LISTS):
            return [item if type(item) in SCALARS else self._encode(item) for item in value]
        if isinstance(value, Call | Failure | Reading | Location):
            return self._encode([*vars(value).values()])
        for kind in (tuple, set, dict):
            if isinstance(value, kind):
                items = value.items() if isinstance(value, dict) else value
                return {kind.__name__: [self._encode(item) for item in items]}
        if isinstance(value, Other):
            return {"other": value.text}
        if hasattr(type(value), "tolist"):
            items = self._encode(value.tolist())
            return {"array": items} if isinstance(items, list) else items
        if isinstance(value, Real):
            return float(value)
        self.objects.append(value)
        return {"object": len(self.objects) - 1}


class RemoteNotebook:
    """The student's code as one check sees it. `sources` has the student's cells, by file name."""

    def __init__(self, exchange: Exchange, sources: Mapping[str, str]) -> None:
        self.exchange, self.sources = exchange, sources
        self.on_loan: dict[int, Function] = {}
        self.errnos: set[int] = set()
        self.is_connected = True

    def call(self, answer: Answer, cases: Sequence[Arguments], raw: bool = False) -> list[Call]:
        kind, content = self._request(WorkerEnd.call, (answer, cases, raw), {})
        if kind == "error":
            return [Call(error=replace(content, flaw=""))]
        try:
            calls = [self._call(raw, *fields) for fields in content[: len(cases)]]
        except MALFORMED:
            raise self._disconnect() from None
        if calls and len(calls) < len(cases) and not calls[-1].was_stopped:
            raise self._disconnect()
        return calls

    def read(self, answer: Answer) -> Reading:
        kind, content = self._request(WorkerEnd.read, (answer,), {})
        if kind == "error":
            return Reading(True, [], [], [], "")
        try:
            is_defined, *lists, slip = content
            own, variables, shadowed = ([str(name) for name in names] for names in lists)
        except MALFORMED:
            raise self._disconnect() from None
        shadowed = [name for name in shadowed if hasattr(builtins, name)]
        return Reading(is_defined is True, own, variables, shadowed, slip if slip in SLIPS else "")

    def locate(self, answer: Answer, search: Search) -> Location:
        kind, content = self._request(WorkerEnd.locate, (answer, search), {})
        if kind == "error":
            return Location()
        try:
            found, evidence = content
            suspects = [
                Suspect(place, kind if kind in kinds() else "")
                for claimed, kind in found[:MAX_PLACES]
                for place in self._places([claimed])
            ]
        except MALFORMED:
            raise self._disconnect() from None
        return Location(suspects, evidence) if suspects and evidence in EVIDENCE else Location()

    def uses(self, name: str) -> list[str]:
        _, names = self._request(WorkerEnd.uses, (name,), {})
        return [str(name) for name in names] if isinstance(names, list) else []

    def apply(self, function: Any, *arguments: Any, **named: Any) -> Any:
        """Call a function in the worker, and return or raise as it does."""
        kind, content = self._request(function, arguments, named)
        if kind == "error":
            raise content.exception()
        return content

    def _request(self, function: Any, arguments: Arguments, named: dict[str, Any]) -> Any:
        line = self._dump("call", function, arguments, named)
        while self.is_connected:
            try:
                kind, *content = json.loads(self.exchange(line), object_hook=self._decode)
                if kind != "call":
                    return kind, self._failure(*content[0]) if kind == "error" else content[0]
                number, arguments, named = content
                lent = self.on_loan.get(number, _refuse)
            except MALFORMED:
                break
            try:
                line = self._dump("value", lent(*arguments, **named))
            except Exception as error:
                line = self._dump("error", Failure.of(error, {}))
        raise self._disconnect()

    def _disconnect(self) -> Disconnected:
        self.is_connected = False
        return Disconnected()

    def _dump(self, *message: Any) -> bytes:
        _Pickler(data := io.BytesIO(), self.on_loan).dump(message)
        return PREFIX + base64.b64encode(data.getvalue()) + b"\n"

    def _decode(self, tagged: dict[str, Any]) -> Any:
        ((tag, content),) = tagged.items()
        if tag == "object":
            return RemoteObject(self, operator.index(content))
        if tag == "other":
            return Other(shorten(str(content)))
        return _CONTAINERS[tag](content)

    def _call(
        self, raw: bool, value: Any, error: Any, printed: Any, changed: Any, borrowed: Any
    ) -> Call:
        return Call(
            value if raw else _only_plain(value),
            None if error is None else replace(self._failure(*error), flaw=""),
            str(printed),
            None if changed is None else operator.index(changed),
            borrowed if borrowed in ("", *LIBRARIES) else LIBRARIES[0],
        )

    def _failure(
        self, kind: Any, name: Any, text: Any, places: Any, flaw: Any, errno: Any
    ) -> Failure:
        known = self._places(places[:2])
        self.errnos.add(errno)
        kind = ERRORS[kind].__name__
        return Failure(kind, shorten(str(name)), str(text)[:1000], known, str(flaw))

    def _places(self, claimed: Any) -> list[Place]:
        """With lines from the notebook itself, whatever the worker says that they are."""
        known = []
        for function, file, number, _ in claimed:
            source = self.sources.get(file, "")
            if 0 < number <= len(lines := source.splitlines()):
                function = function if f"def {function}" in source else "<lambda>"
                known.append(Place(str(function), file, number, lines[number - 1].strip()))
        return known


class RemoteObject:
    """An object in the worker. Its attributes, items and calls are fetched from there."""

    def __init__(self, notebook: RemoteNotebook, number: int) -> None:
        self._notebook, self._number = notebook, number

    def __reduce__(self) -> tuple[Any, ...]:
        return WorkerEnd.kept, (self._number,)

    def apply_remotely(self, function: Function, *arguments: Any) -> Any:
        return self._notebook.apply(function, self, *arguments)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._notebook.apply(self, *arguments, **named)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self.apply_remotely(getattr, name)

    def __repr__(self) -> str:
        return str(self.apply_remotely(repr))

    def __getitem__(self, key: Any) -> Any:
        return self.apply_remotely(operator.getitem, key)


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, on_loan: dict[int, Function]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.on_loan = on_loan

    def reducer_override(self, value: Any) -> Any:
        is_local = isinstance(value, FunctionType) and "<" in value.__qualname__
        if is_local or (callable(value) and getattr(value, "__module__", "") in SECRET_MODULES):
            self.on_loan[number := next(_numbers)] = value
            return WorkerEnd.stub, (number,)
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, end: WorkerEnd) -> None:
        super().__init__(io.BytesIO(data))
        self.end = end

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return MethodType(found, self.end) if name.startswith("WorkerEnd.") else found


_CONTAINERS: dict[str, Function] = {"tuple": tuple, "set": set, "dict": dict, "array": np.array}


def _refuse(*_: Any, **__: Any) -> None:
    raise RuntimeError("This function was lent for another check.")


def _only_plain(value: Any) -> Any:
    if isinstance(value, list):
        return [item if type(item) is float else _only_plain(item) for item in value]
    return value if value is None or isinstance(value, float | str | Other) else Other("?")
