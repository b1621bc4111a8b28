"""What all the stand-in devices share: a clock that only work and sleep advance, the sensors' values, and a log.

It runs in MicroPython and CPython. The scene is lines of JSON: the set-up, then each tick's values.
"""

import json
import sys

NOTHING = "Nothing"
UNPLUGGED = "Unplugged"


class Bench:
    def __init__(self, scene_path: str) -> None:
        # Read as it is needed, since a hub's memory could not hold it all.
        self.lines = open(scene_path)  # noqa: SIM115
        self.scene = json.loads(self.lines.readline())
        self.values = json.loads(self.lines.readline())
        self.tick = 0
        self.now_ms = 0.0

    def log(self, *words: object) -> None:
        print("@", self.now_ms, *words)

    def sleep_ms(self, ms: float) -> None:
        if ms < 0:
            raise ValueError("a sleep must not be negative")
        self.now_ms += ms
        if self.now_ms >= self.scene["end_ms"]:
            self.interrupt()

    def interrupt(self) -> None:
        raise KeyboardInterrupt

    def value(self, port: int, kinds: str, error: "type[Exception]") -> "float | None":
        """Raises the error unless one of those kinds of sensor is plugged in there. None is nothing seen."""
        while self.now_ms >= self.scene["start_ms"] + (self.tick + 1) * self.scene["tick_ms"]:
            self.tick += 1
            self.values = json.loads(self.lines.readline() or json.dumps(self.values))
        for (place, kind), value in zip(self.scene["sensors"], self.values):
            if place == port and kind in kinds and value != UNPLUGGED:
                return None if value == NOTHING else float(value["Value"])
        raise error("no such sensor")

    def read(self, port: int, kind: str, error: "type[Exception]") -> "float | None":
        value = self.value(port, kind, error)
        self.now_ms += self.scene["work_ms"]
        return value

    def find_motor(self, port: int, error: "type[Exception]") -> None:
        if not any(place == port and self.now_ms < until_ms for place, until_ms in self.scene["motors"]):
            raise error("no such motor")

    def run(self, port: int, deg_s: float, error: "type[Exception]") -> None:
        self.find_motor(port, error)
        self.log("run", port, deg_s)
        self.now_ms += self.scene["work_ms"]

    def degrees(self, port: int, error: "type[Exception]") -> int:
        """How far a motor has turned. On the bench, none does."""
        self.find_motor(port, error)
        return 0

    def print(self, *words: object) -> None:
        print(*words)

    def stop(self, port: int, error: "type[Exception]") -> None:
        self.find_motor(port, error)
        self.log("stop", port)


class Names:
    """A module, or any other object that only holds names."""

    def __init__(self, **names: object) -> None:
        for name, value in names.items():
            setattr(self, name, value)


def module(name: str, **names: object) -> Names:
    made = Names(**names)
    sys.modules[name] = made  # type: ignore[assignment]
    return made


def whole(number: object, least: int, most: int) -> int:
    if not isinstance(number, int) or not least <= number <= most:
        raise ValueError("not a whole number in range")
    return number


def hub_clock(name: str, bench: Bench) -> None:
    """MicroPython's own clock arithmetic, on a clock that wraps round five seconds after the start."""
    real = __import__("time")
    start = real.ticks_add(0, -5000)
    module(
        name,
        ticks_ms=lambda: real.ticks_add(start, int(bench.now_ms)),
        ticks_diff=real.ticks_diff,
        sleep_ms=lambda ms: bench.sleep_ms(whole(ms, 0, 1 << 29)),
    )
