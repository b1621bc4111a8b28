"""The modules of Pybricks."""

from bench import Bench, Names, module, whole


def install(bench: Bench) -> None:
    def force_sensor(port: int) -> Names:
        bench.value(port, "Bumper", OSError)
        return Names(touched=lambda: bool(bench.read(port, "Bumper", OSError)))

    def ultrasonic_sensor(port: int) -> Names:
        def distance() -> float:
            mm = bench.read(port, "Distance", OSError)
            return 2000 if mm is None else mm

        bench.value(port, "Distance", OSError)
        return Names(distance=distance)

    def color_sensor(port: int) -> Names:
        bench.value(port, "Floor Light", OSError)
        return Names(
            reflection=lambda: bench.read(port, "Floor", OSError),
            ambient=lambda: bench.read(port, "Light", OSError),
        )

    def motor(port: int) -> Names:
        bench.find_motor(port, OSError)
        return Names(
            run=lambda speed: bench.run(port, whole(speed, -1000, 1000), OSError),
            brake=lambda: bench.stop(port, OSError),
            angle=lambda: bench.degrees(port, OSError),
            control=Names(limits=lambda acceleration: bench.log("accelerate", whole(acceleration, 50, 20000))),
        )

    module("pybricks", __path__="")
    module("pybricks.hubs", PrimeHub=lambda: Names(display=Names(text=lambda text: bench.log("show", text))))
    module("pybricks.parameters", Port=Names(**{letter: place for place, letter in enumerate("ABCDEF")}))
    module("pybricks.tools", wait=bench.sleep_ms, StopWatch=lambda: Names(time=lambda: int(bench.now_ms)))
    module(
        "pybricks.pupdevices",
        Motor=motor,
        ForceSensor=force_sensor,
        UltrasonicSensor=ultrasonic_sensor,
        ColorSensor=color_sensor,
    )
