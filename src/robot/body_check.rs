//! What makes a body unusable.

use bevy::math::Vec2;

use super::{Body, MOST_SENSORS, Sensor, SensorKind};
use crate::{
    arena::BRIGHTNESS,
    files::{Checks, Document},
    table::Values,
};

impl Document for Body {
    fn check(&self, checks: &mut Checks) {
        checks.name("name", &self.name);
        checks.range("radius", self.radius, 5.0..=1000.0, "mm");
        self.check_wheels(checks);
        checks.range("tick", self.tick, 0.005..=1.0, "s");
        checks.range("delay", self.delay, 0.0..=5.0, "s");
        if let Some(acceleration) = self.acceleration {
            checks.range("acceleration", acceleration, 1.0..=1e6, "mm/s²");
        }
        checks.range("lamp", self.lamp, BRIGHTNESS, "");
        checks.within("tables", |checks| {
            for (name, table) in &self.tables {
                checks.within(name, |checks| table.check(checks));
            }
        });
        let is_motor_table = |values: &Values| matches!(values, Values::Motors { .. });
        self.check_table(checks, "motors", &self.motors, "a `Motors` table", is_motor_table);
        checks.count("sensors", self.sensors.len(), 0..=MOST_SENSORS);
        let mut names = Vec::new();
        checks.each("sensors", &self.sensors[..self.sensors.len().min(MOST_SENSORS)], |checks, sensor| {
            if names.contains(&sensor.name) {
                checks.fail_at("name", format!("two sensors are called `{}`", sensor.name));
            }
            if let Some(twin) = self.sensors[..names.len()].iter().find(|other| self.share_a_channel(sensor, other)) {
                let message =
                    format!("`{}` reads this channel of the ring too; give each its own `channel`", twin.name);
                checks.fail_at("table", message);
            }
            names.push(sensor.name.clone());
            self.check_sensor(sensor, checks);
        });
        self.check_build(checks);
    }
}

impl Body {
    /// A ring ignores where its sensors are, so two that differ only in that would silently read alike.
    fn share_a_channel(&self, a: &Sensor, b: &Sensor) -> bool {
        self.is_ring(&a.table) && (&a.table, a.channel) == (&b.table, b.channel) && (a.at, a.facing) != (b.at, b.facing)
    }

    pub(super) fn check_wheels(&self, checks: &mut Checks) {
        checks.range("wheel", self.wheel, 1.0..=1000.0, "mm");
        checks.range("track", self.track, 1.0..=2000.0, "mm");
    }

    pub(super) fn check_sensor(&self, sensor: &Sensor, checks: &mut Checks) {
        checks.name("name", &sensor.name);
        // Names become column headings, where a sign at the front would start a formula.
        let is_plain = |letter: char| letter.is_alphanumeric() || letter == '_';
        if !sensor.name.starts_with(char::is_alphabetic) || !sensor.name.chars().all(is_plain) {
            checks.fail_at("name", "a sensor's name starts with a letter, and has only letters, digits and `_`");
        }
        if ["t", "x", "y", "heading", "left", "right"].contains(&sensor.name.as_str()) {
            checks.fail_at(
                "name",
                format!("`{}` is taken by another column of a trial's table; choose a longer name", sensor.name),
            );
        }
        let reach = Vec2::from(sensor.at).length();
        if reach.is_nan() || reach > self.radius {
            let message = format!("`at` must be within the body's radius of {} mm, but is {reach} mm out", self.radius);
            checks.fail_at("at", message);
        }
        checks.range("facing", sensor.facing, -360.0..=360.0, "degrees");
        checks.range("noise", sensor.noise.unwrap_or(0.0), 0.0..=1.0, "");
        checks.range("fade", sensor.fade, 0.0..=60.0, "s");
        checks.range("interval", sensor.interval, 0.0..=60.0, "s");
        checks.range("levels", sensor.levels.unwrap_or(1), 1..=1_000_000, "");

        let only_for = [
            ("fade", sensor.fade > 0.0, SensorKind::Bumper),
            ("large_table", sensor.large_table.is_some(), SensorKind::Proximity),
            ("small_table", sensor.small_table.is_some(), SensorKind::Proximity),
        ];
        for (field, _, kind) in only_for.iter().filter(|(_, is_given, kind)| *is_given && *kind != sensor.kind) {
            checks.fail_at(field, format!("only a `{kind:?}` sensor has `{field}`"));
        }

        let given = [Some(&sensor.table), sensor.large_table.as_ref(), sensor.small_table.as_ref()];
        for (field, name) in Sensor::TABLE_FIELDS.into_iter().zip(given) {
            let Some(name) = name else { continue };
            let (is_floor, is_distance) = (sensor.kind == SensorKind::Floor, sensor.kind == SensorKind::Distance);
            let wanted = match sensor.channel {
                _ if is_floor => "a `Floor` table".to_owned(),
                _ if is_distance => "a `Sensor` table".to_owned(),
                0 => "a `Sensor` or `Ring` table".to_owned(),
                channel => format!("a `Ring` table with a channel {channel}"),
            };
            self.check_table(checks, field, name, &wanted, |values| match values {
                Values::Floor { .. } => is_floor,
                Values::Sensor { .. } => !is_floor && sensor.channel == 0,
                Values::Ring { sensors, .. } => !is_floor && !is_distance && sensor.channel < sensors.len(),
                Values::Motors { .. } => false,
            });
        }
    }

    fn check_table(&self, checks: &mut Checks, field: &str, name: &str, wanted: &str, fits: impl Fn(&Values) -> bool) {
        match self.table(name) {
            None => checks.fail_at(field, format!("there is no table `{name}`")),
            Some(table) if !fits(&table.values) => checks.fail_at(field, format!("`{name}` is not {wanted}")),
            Some(_) => {}
        }
    }
}
