"""Runs an exported program against stand-in devices: run.py BRICK PROGRAM SCENE."""

import sys

from bench import Bench
from yard import Yard


def main() -> None:
    brick, program, scene = sys.argv[1:]
    bench = Bench(scene)
    if "yard" in bench.scene:
        bench = Yard(scene)
    __import__("on_" + brick).install(bench)
    with open(program) as source:
        code = compile(source.read(), program, "exec")
    try:
        exec(code, {"__name__": "__main__", "print": bench.print})  # noqa: S102
        bench.log("end", "Finished")
    except (KeyboardInterrupt, SystemExit):
        bench.log("end", "Interrupted")
    except Exception as error:  # noqa: BLE001
        print(repr(error))
        bench.log("end", "Failed")


main()
