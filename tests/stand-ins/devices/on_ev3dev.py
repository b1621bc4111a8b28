"""The modules of ev3dev, where a program is ended by a signal."""

import signal

from bench import Bench, module, whole

MAX_DPS = 1050


class DeviceNotFound(Exception):
    pass


def install(bench: Bench) -> None:
    def sensor(kinds: str, **readers: "tuple[str, float]") -> object:
        """Each reader is a property: the kind that it reads, and the number that the bench's value is divided by."""

        class Sensor:
            def __init__(self, port: int) -> None:
                bench.value(port, kinds, DeviceNotFound)
                self.port = port

            def __getattr__(self, name: str) -> float:
                kind, divisor = readers[name]
                value = bench.read(self.port, kind, DeviceNotFound)
                return 255 if value is None else value / divisor

        return Sensor

    class LargeMotor:
        max_dps = MAX_DPS
        ramp_up_sp = 0
        ramp_down_sp = 0

        def __init__(self, port: int) -> None:
            bench.find_motor(port, DeviceNotFound)
            self.port = port

        def on(self, speed: "tuple[str, float]") -> None:
            for ramp_ms in (self.ramp_up_sp, self.ramp_down_sp):
                bench.log("accelerate", 1000 * MAX_DPS / whole(ramp_ms, 1, 10000))
            bench.run(self.port, whole(round(speed[1]), -MAX_DPS, MAX_DPS), DeviceNotFound)

        @property
        def degrees(self) -> int:
            return bench.degrees(self.port, DeviceNotFound)

        def off(self) -> None:
            bench.stop(self.port, DeviceNotFound)

    bench.interrupt = lambda: signal.raise_signal(signal.SIGTERM)  # type: ignore[method-assign]
    module("time", monotonic=lambda: bench.now_ms / 1000, sleep=lambda seconds: bench.sleep_ms(round(seconds * 1000)))
    outputs = {"OUTPUT_" + letter: place for place, letter in enumerate("ABCD")}
    inputs = {"INPUT_" + digit: place for place, digit in enumerate("1234")}
    module(
        "ev3dev2",
        motor=module("ev3dev2.motor", LargeMotor=LargeMotor, SpeedDPS=lambda dps: ("dps", dps), **outputs),
        sensor=module("ev3dev2.sensor", **inputs),
    )
    module(
        "ev3dev2.sensor.lego",
        TouchSensor=sensor("Bumper", is_pressed=("Bumper", 1)),
        UltrasonicSensor=sensor("Distance", distance_centimeters=("Distance", 10)),
        ColorSensor=sensor("Floor Light", reflected_light_intensity=("Floor", 1), ambient_light_intensity=("Light", 1)),
    )
