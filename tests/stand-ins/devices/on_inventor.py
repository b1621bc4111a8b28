"""The modules of Robot Inventor and SPIKE App 2. A hub may have only those of its own product."""

from bench import Bench, Names, hub_clock, module, whole

DEG_S_PER_PERCENT = 11.1


def install(bench: Bench) -> None:
    def plugged(letter: str, kinds: str) -> int:
        port = "ABCDEF".index(letter)
        bench.value(port, kinds, RuntimeError)
        return port

    def force_sensor(letter: str) -> Names:
        port = plugged(letter, "Bumper")
        return Names(is_pressed=lambda: bool(bench.read(port, "Bumper", RuntimeError)))

    def distance_sensor(letter: str) -> Names:
        port = plugged(letter, "Distance")

        def centimetres() -> "float | None":
            mm = bench.read(port, "Distance", RuntimeError)
            return None if mm is None else mm / 10

        return Names(get_distance_cm=centimetres)

    def color_sensor(letter: str) -> Names:
        port = plugged(letter, "Floor Light")
        return Names(
            get_reflected_light=lambda: bench.read(port, "Floor", RuntimeError),
            get_ambient_light=lambda: bench.read(port, "Light", RuntimeError),
        )

    def motor(letter: str) -> Names:
        port = "ABCDEF".index(letter)
        bench.find_motor(port, RuntimeError)
        return Names(
            start=lambda speed: bench.run(port, whole(speed, -100, 100) * DEG_S_PER_PERCENT, RuntimeError),
            stop=lambda: bench.stop(port, RuntimeError),
            get_degrees_counted=lambda: bench.degrees(port, RuntimeError),
            set_stall_detection=lambda stop_when_stalled: None,
        )

    def hub() -> Names:
        return Names(light_matrix=Names(write=lambda text: bench.log("show", text)))

    hub_clock("utime", bench)
    name, hub_name = ("spike", "PrimeHub") if bench.scene["kit"] == "Spike" else ("mindstorms", "MSHub")
    parts = {"ForceSensor": force_sensor, "DistanceSensor": distance_sensor, "ColorSensor": color_sensor}
    setattr(module(name, Motor=motor, **parts), hub_name, hub)
