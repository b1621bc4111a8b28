//! The models that the shipped tables are generated from. None of them is a measurement.

use libm::{cos, exp, pow};

use super::{Row, Table, Values};
use crate::files::Version;

/// Every shipped table, with its name.
pub fn generate() -> Vec<(String, Table)> {
    let named = [
        ("lego-bumper", lego_bumper()),
        ("lego-floor", lego_floor()),
        ("lego-light", lego_light()),
        ("jeep-motors", jeep_motors()),
        ("lego-bar", lego_bar("across the whole front, hinged at the top", 60.0)),
        ("lego-half-bar", lego_bar("round one front corner", 45.0)),
        ("lego-distance", lego_distance()),
        ("spike-motors", regulated_motors("SPIKE Prime and Robot Inventor", 112.0)),
        ("ev3-motors", regulated_motors("EV3 and NXT", 118.0)),
        ("rcx-motors", rcx_motors()),
        ("khepera-light", khepera_light()),
        ("khepera-motors", khepera_motors()),
    ];
    named.map(|(name, table)| (name.to_owned(), table)).into_iter().chain(khepera_proximities()).collect()
}

fn lego_bumper() -> Table {
    let model = "A switch behind a bumper, closed by a touch within 52.5 degrees of where it faces. \
        Two of them, 75 degrees apart, cover half the robot and share 15 degrees each side of the middle.";
    table(model, 0.0, switch(52.0))
}

fn lego_bar(bar: &str, half_width_deg: f64) -> Table {
    let model = format!(
        "A touch or force sensor behind a bar {bar}. A touch within {half_width_deg} degrees of where it faces \
        presses it; a more glancing one is taken to slide off."
    );
    table(&model, 0.0, switch(half_width_deg))
}

fn switch(half_width_deg: f64) -> Values {
    let reading = |distance: f64, angle: f64| f64::from(distance <= 1.0 && angle.abs() <= half_width_deg);
    beam(&[0.0, 1.0, 2.0], &mirrored(&[0.0, 25.0, half_width_deg, half_width_deg + 1.0]), reading)
}

fn lego_distance() -> Table {
    let model = "An ultrasonic sensor, scaled to read 1 at 50 mm and 0 from 500 mm on. It hears an echo from within \
        35 degrees of where it faces, and strays by 20 mm: the figures of LEGO's data sheet for SPIKE Prime.";
    let reading = |distance: f64, _| (500.0 - distance) / 450.0;
    table(model, 0.044, beam(&steps(50.0, 500.0, 150.0), &mirrored(&[0.0, 35.0]), reading))
}

fn regulated_motors(sets: &str, track: f64) -> Table {
    let model = format!(
        "The speed-controlled motors of {sets}, on 56 mm wheels. Programs hold them to 220 mm/s, about half of \
        what they can do, so that a weak battery changes little. The right wheel is taken to be 0.5% the smaller."
    );
    let drive = Drive { wheel: 56.0, track, top_speed: 220.0, dead_band: 0.0, right_share: 0.995 };
    table(&model, 0.03, drive.values())
}

fn rcx_motors() -> Table {
    let model = "Two 71427 motors at 250 rpm under load, geared 1:3 to 49.6 mm wheels, with no speed control. \
        The eight power levels are taken to be evenly spaced, and the right motor to be 2% the weaker.";
    let drive = Drive { wheel: 49.6, track: 120.0, top_speed: 216.0, dead_band: 0.05, right_share: 0.98 };
    table(model, 0.08, drive.values())
}

fn lego_floor() -> Table {
    let model = "A bulb and a light sensor that face the floor, scaled to read 0 on white and 1 on black, \
        and taken to be linear between. No curve of the original is known.";
    let rows = steps(0.0, 1.0, 0.25).into_iter().map(|shade| (shade as f32, shade as f32));
    table(model, 0.03, Values::Floor { rows: rows.collect() })
}

fn lego_light() -> Table {
    let model = "An ambient light sensor that reads the cosine of the angle to the lamp, \
        over 1 + (distance in metres) squared. No curve of the original is known.";
    let reading = |distance: f64, angle: f64| cosine(angle) / (1.0 + pow(distance / 1000.0, 2.0));
    let distances = [steps(0.0, 2000.0, 100.0), steps(2400.0, 6000.0, 400.0)].concat();
    table(model, 0.03, beam(&distances, &steps(-90.0, 90.0, 10.0), reading))
}

fn jeep_motors() -> Table {
    let model = "A 4,100 rpm LEGO motor, geared 1:75 to 80 mm wheels, gives 229 mm/s unloaded; 200 is assumed \
        under load. Nothing moves below a tenth of full power, and the right motor is 2% the weaker.";
    let drive = Drive { wheel: 80.0, track: 140.0, top_speed: 200.0, dead_band: 0.1, right_share: 0.98 };
    table(model, 0.05, drive.values())
}

/// The sensors of one Khepera differ widely, and a controller that evolves with equal ones often fails on real ones.
/// So each surface has a table for the usual reach, and for three other percentages of it.
fn khepera_proximities() -> impl Iterator<Item = (String, Table)> {
    let surfaces = [
        ("wall", "a flat wall", 25.25, 3.0, 0.62),
        ("large", "a cylinder of radius 27 mm", 20.4, 2.25, 0.8),
        ("small", "a cylinder of radius 12.5 mm", 19.3, 2.2, 0.3),
    ];
    let reaches = [("", 1.0), ("-81", 0.81), ("-92", 0.92), ("-117", 1.17)];
    surfaces.into_iter().flat_map(move |(name, surface, half_mm, fade_mm, narrowness)| {
        reaches.map(|(ending, reach)| {
            (
                format!("khepera-{name}{ending}"),
                khepera_proximity(surface, reach * half_mm, reach * fade_mm, narrowness),
            )
        })
    })
}

fn khepera_proximity(surface: &str, half_mm: f64, fade_mm: f64, narrowness: f64) -> Table {
    let model = format!(
        "A Khepera infrared sensor facing {surface}: a logistic curve that is at half by {half_mm:.1} mm, \
        with a scale of {fade_mm:.1} mm. At an angle the distance counts 1 / cosine^{narrowness} times as much."
    );
    let reading = |distance: f64, angle: f64| {
        // A sensor that touches a surface edge-on still sees none of it.
        let slant = distance.max(1.0) / pow(cosine(angle).max(1e-9), narrowness);
        if distance >= 44.0 { 0.0 } else { falling((slant - half_mm) / fade_mm) }
    };
    table(&model, 0.03, beam(&steps(0.0, 44.0, 2.0), &steps(-90.0, 90.0, 10.0), reading))
}

fn khepera_light() -> Table {
    let model = "A Khepera light sensor facing a 2 W bulb, with brighter reading higher: 7,400,000 / distance \
        squared on a scale of 1023, saturating at 860, times a logistic curve that is at half by 67 degrees, with \
        a scale of 15. The room reflects 30 more from every side. Beyond 540 mm the bulb is taken to be unseen.";
    let reading = |distance: f64, angle: f64| {
        let counts = (7.4e6 / pow(distance.max(1.0), 2.0)).min(860.0);
        (counts * falling((angle.abs() - 67.0) / 15.0) + 30.0) / 1023.0
    };
    let distances = [vec![0.0], steps(80.0, 300.0, 20.0), steps(340.0, 540.0, 40.0)];
    table(model, 0.015, beam(&distances.concat(), &steps(-180.0, 180.0, 10.0), reading))
}

fn khepera_motors() -> Table {
    let model = "A Khepera's speed-controlled wheels, at up to 10 of its units of 8 mm/s. \
        Less than half a unit does not move them, and the right wheel is taken to be 0.5% the smaller.";
    let drive = Drive { wheel: 15.0, track: 53.0, top_speed: 80.0, dead_band: 0.05, right_share: 0.995 };
    table(model, 0.05, drive.values())
}

/// Two wheels whose speeds rise in a straight line from the end of the dead band.
struct Drive {
    wheel: f64,
    track: f64,
    top_speed: f64,
    dead_band: f64,
    right_share: f64,
}

impl Drive {
    fn values(&self) -> Values {
        let mut forwards = vec![0.0, self.dead_band, 0.2, 0.4, 0.6, 0.8, 1.0];
        forwards.dedup();
        let commands = mirrored(&forwards);
        let speed = |command: f64| {
            command.signum() * (command.abs() - self.dead_band).max(0.0) / (1.0 - self.dead_band) * self.top_speed
        };
        let forward = |left, right| (speed(left) + speed(right) * self.right_share) / 2.0;
        let turn = |left, right| ((speed(right) * self.right_share - speed(left)) / self.track).to_degrees();
        Values::Motors {
            wheel: Some(self.wheel as f32),
            track: Some(self.track as f32),
            right: singles(&commands),
            forward: rows(&commands, &commands, 10.0, forward),
            turn: rows(&commands, &commands, 10.0, turn),
        }
    }
}

fn table(model: &str, noise: f32, values: Values) -> Table {
    let source = format!("Generated from a model, not measured. {model}");
    Table { version: Version, source, noise, full_speed: None, values }
}

fn beam(distances: &[f64], angles: &[f64], reading: impl Fn(f64, f64) -> f64) -> Values {
    Values::Sensor { angles: singles(angles), rows: rows(distances, angles, 1000.0, reading) }
}

/// Values are rounded to one part in `parts`.
fn rows(keys: &[f64], columns: &[f64], parts: f64, value: impl Fn(f64, f64) -> f64) -> Vec<Row> {
    // Adding zero turns -0 into 0.
    let rounded = |key, column| ((value(key, column) * parts).round() / parts + 0.0) as f32;
    keys.iter().map(|&key| (key as f32, columns.iter().map(|&column| rounded(key, column)).collect())).collect()
}

fn steps(first: f64, last: f64, step: f64) -> Vec<f64> {
    (0..=((last - first) / step).round() as u32).map(|index| first + f64::from(index) * step).collect()
}

/// A list that starts at zero, with its negatives before it.
fn mirrored(upper_half: &[f64]) -> Vec<f64> {
    upper_half[1..].iter().rev().map(|value| -value).chain(upper_half.iter().copied()).collect()
}

fn singles(values: &[f64]) -> Vec<f32> {
    values.iter().map(|value| *value as f32).collect()
}

fn cosine(angle_deg: f64) -> f64 {
    cos(angle_deg.to_radians()).max(0.0)
}

fn falling(x: f64) -> f64 {
    1.0 / (1.0 + exp(x))
}
