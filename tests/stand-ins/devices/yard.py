"""A robot that moves, and an owner who puts it where a sampling program asks. It is not quite what its body says."""

import math

from bench import Bench

# The left motor is weak.
MOST_DEG_S = (360.0, 1000.0)
# The light sensor is knocked this far to the left.
ASKEW_DEG = 30


class Yard(Bench):
    def __init__(self, scene_path: str) -> None:
        super().__init__(scene_path)
        self.yard = self.scene["yard"]
        self.speeds = [0.0, 0.0]
        # The motors have been used before.
        self.turned = [700.0, -90.0]
        self.moved_ms = 0.0
        self.place = 0.0
        self.heading = 0.0
        self.readings = 0

    def log(self, *words: object) -> None:
        if words[0] == "end":
            super().log(*words)

    def print(self, *words: object) -> None:
        super().print(*words)
        said = str(words[0]).split()
        if said[1:2] == ["place"]:
            self.move()
            self.place, self.heading = self.yard["places"][int(said[2]) - 1], 0.0
            # A wheel rolls as the robot is put down.
            self.turned[0] += 40

    def move(self) -> None:
        turns = [speed * (self.now_ms - self.moved_ms) / 1000 for speed in self.speeds]
        left, right = [turn * way for turn, way in zip(turns, self.yard["directions"])]
        self.heading += (right - left) * self.yard["wheel"] / 2 / self.yard["track"]
        self.turned = [before + turn for before, turn in zip(self.turned, turns)]
        self.moved_ms = self.now_ms

    def side(self, port: int) -> int:
        self.move()
        return [place for place, _ in self.scene["motors"]].index(port)

    def run(self, port: int, deg_s: float, error: "type[Exception]") -> None:
        side = self.side(port)
        self.speeds[side] = max(-MOST_DEG_S[side], min(deg_s, MOST_DEG_S[side]))

    def stop(self, port: int, error: "type[Exception]") -> None:
        self.speeds[self.side(port)] = 0.0

    def degrees(self, port: int, error: "type[Exception]") -> int:
        side = self.side(port)
        return round(self.turned[side])

    def read(self, port: int, kind: str, error: "type[Exception]") -> "float | None":
        super().read(port, kind, error)
        self.move()
        self.readings += 1
        jitter = self.readings % 3 - 1
        if kind == "Floor":
            return 70 - 40 * self.place + jitter
        if kind == "Light":
            return 5 + 50 * max(0, math.cos(math.radians(self.heading + ASKEW_DEG))) / (1 + self.place / 400)
        # The wall is heard 43 mm too far, and only from 35 degrees to the left to 20 to the right.
        return self.place + 43 if -35 < self.heading < 20 else None
