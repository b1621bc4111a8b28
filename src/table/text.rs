//! Writes a table as RON in aligned columns, for people to read and edit.

use super::{Row, Table, Values};

impl Table {
    pub fn to_aligned_ron(&self) -> String {
        let beam = "angles in degrees to the left, a row for each distance in mm, readings from 0 to 1";
        let (kind, legend, body) = match &self.values {
            Values::Sensor { angles, rows } => ("Sensor", beam, header("angles", angles) + &block("rows: ", rows, 3)),
            Values::Ring { angles, sensors } => {
                let blocks: String = sensors.iter().map(|rows| block("", rows, 3)).collect();
                ("Ring", beam, format!("{}        sensors: [\n{blocks}        ],\n", header("angles", angles)))
            }
            Values::Floor { rows } => {
                let shades = decimals(rows.iter().map(|row| row.0), 2);
                let values = decimals(rows.iter().map(|row| row.1), 3);
                let line = |(shade, value): &(f32, f32)| format!("{:12}({shade:.shades$}, {value:.values$}),\n", "");
                let rows: String = rows.iter().map(line).collect();
                (
                    "Floor",
                    "shade from 0 (white) to 1 (black), then the reading",
                    format!("        rows: [\n{rows}        ],\n"),
                )
            }
            Values::Motors { wheel, track, right, forward, turn } => (
                "Motors",
                "a row for each left command, a column for each right; mm/s forward, degrees/s to the left",
                [("wheel", wheel), ("track", track)]
                    .map(|(name, mm)| mm.map_or(String::new(), |mm| format!("        {name}: {mm},\n")))
                    .concat()
                    + &header("right", right)
                    + &block("forward: ", forward, 1)
                    + &block("turn: ", turn, 1),
            ),
        };
        let full_speed = self.full_speed.map(|speed| format!("    full_speed: {speed},\n")).unwrap_or_default();
        format!(
            "Table(\n    version: 1,\n    source: {:?},\n    noise: {},\n{full_speed}    // {legend}\n    values: {kind}(\n{body}    ),\n)\n",
            self.source, self.noise
        )
    }
}

fn header(field: &str, keys: &[f32]) -> String {
    let keys: Vec<String> = keys.iter().map(|key| format!("{key:>6}")).collect();
    format!("        {:<13}[{}],\n", format!("{field}:"), keys.join(","))
}

/// Enough to write each of the values without changing it.
fn decimals(values: impl Iterator<Item = f32>, fewest: usize) -> usize {
    let needed = |value: f32| value.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
    values.map(needed).fold(fewest, usize::max)
}

fn block(field: &str, rows: &[Row], fewest_decimals: usize) -> String {
    let decimals = decimals(rows.iter().flat_map(|row| row.1.iter().copied()), fewest_decimals);
    let line = |(key, values): &Row| {
        let values: Vec<String> = values.iter().map(|value| format!("{value:>6.decimals$}")).collect();
        format!("            ({key:>6}, [{}]),\n", values.join(","))
    };
    format!("        {field}[\n{}        ],\n", rows.iter().map(line).collect::<String>())
}
