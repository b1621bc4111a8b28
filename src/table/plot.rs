//! A table as a few curves, to draw or to print.

use super::{Row, Table, Values, beam_reading, on_grid};

/// More would hide each other.
const MOST_CURVES: usize = 7;

pub struct Plot {
    pub title: String,
    pub x_name: &'static str,
    pub y_name: &'static str,
    pub xs: Vec<f32>,
    /// Each one's name, and its value at each of `xs`.
    pub curves: Vec<(String, Vec<f32>)>,
}

/// At most `most` of the items, evenly chosen, with the first and the last among them.
pub fn spread_out<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = items.len().min(most);
    (0..count).map(move |rank| &items[(rank * (items.len() - 1) + (count - 1) / 2) / (count - 1).max(1)])
}

impl Table {
    /// Such as "one sensor at 23 distances from 0 to 44 mm, and 19 angles from -90 to 90 degrees".
    pub fn describe(&self) -> String {
        let span =
            |keys: &[f32], what: &str| format!("{} {what} from {} to {}", keys.len(), keys[0], keys[keys.len() - 1]);
        let beam = |angles: &[f32], rows: &[Row], what| {
            format!("at {} mm, and {} degrees", span(&keys(rows), what), span(angles, "angles"))
        };
        match &self.values {
            Values::Sensor { angles, rows } => format!("one sensor {}", beam(angles, rows, "distances")),
            Values::Ring { angles, sensors } => {
                format!("a ring of {} {}", sensors.len(), beam(angles, &sensors[0], "gaps"))
            }
            Values::Floor { rows } => format!("a floor sensor on {}", span(&keys(rows), "shades")),
            Values::Motors { wheel, track, right, forward, .. } => format!(
                "motors at {}, and {}{}",
                span(&keys(forward), "left commands"),
                span(right, "right"),
                wheel
                    .zip(*track)
                    .map_or(String::new(), |(wheel, track)| format!(", with {wheel} mm wheels {track} mm apart"))
            ),
        }
    }

    /// A ring shows all its sensors together, unless one is chosen. `None` if there is no such channel.
    pub fn plots(&self, channel: Option<usize>) -> Option<Vec<Plot>> {
        Some(match (&self.values, channel) {
            (Values::Ring { angles, sensors }, None) if sensors.len() > 1 => ring(angles, sensors),
            (Values::Floor { rows }, None) => {
                let curves = vec![("reading".to_owned(), rows.iter().map(|row| row.1).collect())];
                let title = "From white (0) to black (1)".to_owned();
                vec![Plot { title, x_name: "shade", y_name: "reading", xs: keys(rows), curves }]
            }
            (Values::Motors { right, forward, turn, .. }, None) => {
                let plot = |title: &str, y_name, rows: &[Row]| Plot {
                    title: title.to_owned(),
                    x_name: "right command",
                    y_name,
                    xs: right.clone(),
                    curves: by_row(rows, |left| format!("left {left}")),
                };
                vec![plot("Forward, in mm/s", "mm/s", forward), plot("To the left, in degrees/s", "degrees/s", turn)]
            }
            (values, channel) => {
                let (angles, rows) = self.beam(channel.unwrap_or(0))?;
                let x_name = if matches!(values, Values::Ring { .. }) { GAP } else { "distance, mm" };
                let chosen =
                    spread_out(angles, MOST_CURVES).map(|angle| (format!("{angle}°"), along(angles, rows, *angle)));
                vec![
                    readings("By distance, at some angles", x_name, keys(rows), chosen.collect()),
                    readings(
                        "By angle, at some distances",
                        ANGLE,
                        angles.to_vec(),
                        by_row(rows, |mm| format!("{mm} mm")),
                    ),
                ]
            }
        })
    }
}

const GAP: &str = "gap from the rim, mm";
const ANGLE: &str = "degrees to the left";

fn keys<T>(rows: &[(f32, T)]) -> Vec<f32> {
    rows.iter().map(|row| row.0).collect()
}

fn readings(title: &str, x_name: &'static str, xs: Vec<f32>, curves: Vec<(String, Vec<f32>)>) -> Plot {
    Plot { title: title.to_owned(), x_name, y_name: "reading", xs, curves }
}

fn by_row(rows: &[Row], name: impl Fn(f32) -> String) -> Vec<(String, Vec<f32>)> {
    spread_out(rows, MOST_CURVES).map(|(key, values)| (name(*key), values.clone())).collect()
}

fn along(angles: &[f32], rows: &[Row], angle: f32) -> Vec<f32> {
    rows.iter().map(|row| on_grid(rows, angles, row.0, angle)).collect()
}

fn ring(angles: &[f32], sensors: &[Vec<Row>]) -> Vec<Plot> {
    let gaps = keys(&sensors[0]);
    // Near enough to be strong, and far enough not to be saturated.
    let gap = gaps[gaps.len() / 3];
    let (mut by_gap, mut by_angle) = (Vec::new(), Vec::new());
    for (channel, rows) in sensors.iter().enumerate() {
        let strength = |column: &usize| rows.iter().map(|row| row.1[*column]).sum::<f32>();
        let best = angles[(0..angles.len()).max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap_or(0)];
        let name = format!("{channel} ({best}°)");
        by_gap.push((name.clone(), gaps.iter().map(|gap| beam_reading(angles, rows, *gap, best)).collect()));
        by_angle.push((name, angles.iter().map(|angle| beam_reading(angles, rows, gap, *angle)).collect()));
    }
    vec![
        readings("Each channel by gap, at its strongest angle", GAP, gaps, by_gap),
        readings(&format!("Each channel by angle, at {gap} mm"), ANGLE, angles.to_vec(), by_angle),
    ]
}
