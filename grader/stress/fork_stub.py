"""Starts a generator, validator or reference in Python, as `python3 -c THIS MAIN ARGUMENT...`.

It speaks as fork_stub.c does. The interpreter starts, and the program is compiled, only once. Each
child has the usual hash seed, and `random` seeds itself anew after a fork.
"""

import atexit
import gc
import os
import sys
from types import CodeType, ModuleType

REQUESTS, REPLIES, REQUEST_SIZE = 4, 5, 32
# Importing these does nothing that a program could notice.
HARMLESS = {
    "array", "bisect", "collections", "copy", "dataclasses", "datetime", "decimal", "fractions",
    "functools", "heapq", "itertools", "math", "operator", "queue", "random", "re", "string",
    "threading", "typing",
}


def run(code: CodeType) -> int:
    """Runs it as a script, and ends as the interpreter would, but without taking itself apart."""
    script = sys.modules["__main__"] = ModuleType("__main__")
    script.__dict__.update(__file__=sys.argv[0], __builtins__=sys.modules["builtins"])
    status = 0
    try:
        exec(code, script.__dict__)
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else int(end.code is not None)
    if "threading" in sys.modules:
        getattr(sys.modules["threading"], "_shutdown")()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__):
        if stream is not None and not stream.closed:
            stream.flush()
    # This closes the files that it left open, and so writes what they hold.
    script.__dict__.clear()
    gc.collect()
    return status


def serve() -> None:
    place = int(os.environ.pop("GRADER_FORK_SERVER"))
    del sys.argv[0], sys.path[0]
    with open(sys.argv[0], "rb") as file:
        code = compile(file.read(), sys.argv[0], "exec")
    for name in HARMLESS.intersection(code.co_names):
        __import__(name)
    folder = os.path.dirname(sys.argv[0])
    if any(name.removesuffix(".py") in sys.modules for name in os.listdir(folder)):
        return  # the program has a module of its own in the place of one that is loaded
    sys.path.insert(0, folder)
    if hasattr(gc, "freeze"):
        gc.freeze()
    while request := os.read(REQUESTS, REQUEST_SIZE):
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.close(REQUESTS)
                os.close(REPLIES)
                if seed := request.rstrip(b"\0"):
                    sys.argv[place] = seed.decode()
                status = run(code)
            finally:
                os._exit(status)
        os.write(REPLIES, os.waitpid(child, 0)[1].to_bytes(4, sys.byteorder))


serve()
