"""The modules of SPIKE App 3."""

from bench import Bench, Names, hub_clock, module, whole


def install(bench: Bench) -> None:
    def run(port: int, velocity: int, *, acceleration: int = 1000) -> None:
        bench.log("accelerate", whole(acceleration, 1, 10000))
        bench.run(port, whole(velocity, -1050, 1050), OSError)

    def distance(port: int) -> float:
        mm = bench.read(port, "Distance", OSError)
        return -1 if mm is None else mm

    hub_clock("time", bench)
    ports = Names(**{letter: place for place, letter in enumerate("ABCDEF")})
    module("hub", port=ports, light_matrix=Names(write=lambda text: bench.log("show", text)))
    module(
        "motor",
        run=run,
        stop=lambda port: bench.stop(port, OSError),
        relative_position=lambda port: bench.degrees(port, OSError),
    )
    module("force_sensor", pressed=lambda port: bool(bench.read(port, "Bumper", OSError)))
    module("color_sensor", reflection=lambda port: bench.read(port, "Floor", OSError))
    module("distance_sensor", distance=distance)
