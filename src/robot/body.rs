//! A body: its size, wheels and sensors, and the tables that they read from.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Build, Coding};
use crate::{
    files::{Checks, Document, FileError, Shipped, Source, Version, is_default, shipped, suggest},
    table::{self, Table, Values},
};

pub const SHIPPED: Shipped = shipped!("body" in "assets/bodies":
    "jeep", "spike", "spike-line", "inventor", "inventor-light", "ev3", "nxt", "rcx", "jeep-6", "khepera",
);
pub const MOST_SENSORS: usize = 32;

/// Millimetres, seconds and degrees. The robot faces +x, with its centre at (0, 0).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    #[serde(default)]
    pub version: Version<1>,
    #[serde(default)]
    pub name: String,
    /// Of its round footprint.
    pub radius: f32,
    /// The wheels' diameter.
    pub wheel: f32,
    /// The distance between the wheels.
    pub track: f32,
    /// The time between two decisions.
    pub tick: f32,
    /// How old a reading is when the brain gets it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub delay: f32,
    /// The most by which a wheel's speed changes, in mm/s each second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub acceleration: Option<f32>,
    /// The brightness of a lamp at its centre, which the other robots of its trial see.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lamp: f32,
    pub blocked: WhenBlocked,
    pub coding: Coding,
    /// The motor table's name.
    pub motors: String,
    pub sensors: Vec<Sensor>,
    /// Only a body that has one can be sent to a brick.
    #[serde(default, skip_serializing_if = "is_default")]
    pub build: Option<Build>,
    /// The tables that it names which are not shipped ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: BTreeMap<String, Arc<Table>>,
}

/// What a robot does when it drives into something. Either way it can still turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WhenBlocked {
    /// The move is refused.
    Stop,
    Slide,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sensor {
    pub name: String,
    pub kind: SensorKind,
    /// Where it plugs into the brick.
    #[serde(default, skip_serializing_if = "is_default")]
    pub port: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: (f32, f32),
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: f32,
    /// For proximity, the table for walls, and for cylinders that have none of their own.
    pub table: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub large_table: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub small_table: Option<String>,
    /// Which of a `Ring` table's sensors this is, from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub channel: usize,
    /// In place of the table's own noise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub noise: Option<f32>,
    /// How long a bumper's reading takes to die away after a touch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fade: f32,
    /// How many different readings it can give.
    #[serde(default, skip_serializing_if = "is_default")]
    pub levels: Option<u32>,
    /// The time between samples; a reading is held until the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interval: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SensorKind {
    Bumper,
    Distance,
    Floor,
    Light,
    Proximity,
}

impl Body {
    /// The body that the game and the command line use unless told otherwise.
    pub const USUAL: &str = "jeep";

    /// A shipped body or a file, with any table files that it names read into it.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Arc<Self>, FileError> {
        Self::parse_and_embed(&SHIPPED.or_file(name_or_path.as_ref())?)
    }

    pub fn shipped(name: &str) -> Result<Arc<Self>, FileError> {
        Self::parse_and_embed(&SHIPPED.named(name)?)
    }

    pub fn all_shipped() -> impl Iterator<Item = Arc<Self>> {
        SHIPPED.names().filter_map(|name| Self::shipped(name).ok())
    }

    pub fn parse_and_embed(source: &Source) -> Result<Arc<Self>, FileError> {
        let finish = |body: &mut Self, checks: &mut Checks| {
            body.embed_tables(source, checks);
            if checks.passed() {
                body.check(checks);
            }
        };
        Self::parse_with(source, finish).map(Arc::new)
    }

    pub fn table(&self, name: &str) -> Option<Arc<Table>> {
        self.tables.get(name).cloned().or_else(|| Table::shipped(name))
    }

    /// Whether that table is of a whole ring of sensors, which fixes where they are.
    pub fn is_ring(&self, table: &str) -> bool {
        self.table(table).is_some_and(|table| matches!(table.values, Values::Ring { .. }))
    }

    /// How far to either side of where it faces a sensor reads anything.
    pub fn half_width_deg(&self, sensor: &Sensor) -> f32 {
        self.table(&sensor.table).and_then(|table| table.widest_deg(sensor.channel)).unwrap_or(0.0)
    }

    pub fn has(&self, kind: SensorKind) -> bool {
        self.sensors.iter().any(|sensor| sensor.kind == kind)
    }

    pub fn ticks_in(&self, seconds: f32) -> usize {
        (seconds / self.tick).round() as usize
    }

    /// Whether the two differ in nothing but their names and how their sensors are sampled.
    pub fn is_built_like(&self, other: &Self) -> bool {
        fn frame(body: &Body) -> impl PartialEq {
            let Body {
                radius, wheel, track, tick, acceleration, lamp, blocked, coding, motors, sensors, tables, ..
            } = body;
            ([radius, wheel, track, tick, lamp], acceleration, blocked, coding, motors, sensors.len(), tables.len())
        }
        fn mount(sensor: &Sensor) -> impl PartialEq {
            let Sensor { kind, port, at, facing, channel, noise, fade, .. } = sensor;
            (kind, port, at, facing, channel, noise, fade, sensor.table_names())
        }
        frame(self) == frame(other)
            && self.sensors.iter().zip(&other.sensors).all(|(a, b)| mount(a) == mount(b))
            && self.tables.iter().zip(&other.tables).all(|(a, b)| a.0 == b.0 && Arc::ptr_eq(a.1, b.1))
    }

    /// Reads each table that is named by a path, which starts at the folder of `source`.
    pub(super) fn embed_tables(&mut self, source: &Source, checks: &mut Checks) {
        let folder = Path::new(&source.name).parent().unwrap_or(Path::new(""));
        let mut embedded_as = BTreeMap::<String, String>::new();
        let tables = &mut self.tables;
        let mut embed = |checks: &mut Checks, field: &str, name: &mut String| {
            if let Some(key) = embedded_as.get(name) {
                name.clone_from(key);
            } else if !tables.contains_key(name) && table::SHIPPED.position(name).is_none() {
                let key = match read_table(folder, name) {
                    Ok(table) => insert_unique(tables, name, table),
                    Err(message) => {
                        checks.fail_at(field, message);
                        name.clone()
                    }
                };
                embedded_as.insert(std::mem::replace(name, key.clone()), key);
            }
        };
        embed(checks, "motors", &mut self.motors);
        for (index, sensor) in self.sensors.iter_mut().enumerate().take(MOST_SENSORS) {
            let names = [Some(&mut sensor.table), sensor.large_table.as_mut(), sensor.small_table.as_mut()];
            for (field, name) in Sensor::TABLE_FIELDS.into_iter().zip(names) {
                let Some(name) = name else { continue };
                checks.within("sensors", |checks| checks.item(index, |checks| embed(checks, field, name)));
            }
        }
    }
}

impl Sensor {
    pub(super) const TABLE_FIELDS: [&str; 3] = ["table", "large_table", "small_table"];

    /// How much of a bumper's press dies away in one tick.
    pub fn fade_per_tick(&self, body: &Body) -> f32 {
        body.tick / self.fade.max(body.tick)
    }

    /// Its tables for walls, large cylinders and small ones.
    pub fn table_names(&self) -> [&str; 3] {
        let large = self.large_table.as_ref().unwrap_or(&self.table);
        [&self.table, large, self.small_table.as_ref().unwrap_or(large)]
    }
}

fn read_table(folder: &Path, name: &str) -> Result<Table, String> {
    let path = folder.join(name);
    if !crate::files::disk::exists(&path) && !name.contains(['/', '\\', '.']) {
        return Err(format!(
            "`{name}` is neither a file nor a shipped table; {}",
            suggest(name, table::SHIPPED.names())
        ));
    }
    Table::read(&path).map_err(|error| error.in_brief())
}

/// Under the file's name alone, because a path may hold the user's name.
fn insert_unique(tables: &mut BTreeMap<String, Arc<Table>>, path: &str, table: Table) -> String {
    let mut key = Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned();
    // A key must not be mistaken for a path that is still to be read.
    key = format!("own:{key}");
    while tables.contains_key(&key) {
        key.push('+');
    }
    tables.insert(key.clone(), Arc::new(table));
    key
}
