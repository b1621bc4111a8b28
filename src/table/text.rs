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
                let rows: String =
                    rows.iter().map(|(shade, value)| format!("{:12}({shade:.2}, {value:.3}),\n", "")).collect();
                (
                    "Floor",
                    "shade from 0 (white) to 1 (black), then the reading",
                    format!("        rows: [\n{rows}        ],\n"),
                )
            }
            Values::Motors { wheel, track, right, forward, turn } => (
                "Motors",
                "a row for each left command, a column for each right; mm/s forward, degrees/s to the left",
                format!("        wheel: {wheel},\n        track: {track},\n")
                    + &header("right", right)
                    + &block("forward: ", forward, 1)
                    + &block("turn: ", turn, 1),
            ),
        };
        format!(
            "Table(\n    version: 1,\n    source: {:?},\n    noise: {},\n    // {legend}\n    values: {kind}(\n{body}    ),\n)\n",
            self.source, self.noise
        )
    }
}

fn header(field: &str, keys: &[f32]) -> String {
    let keys: Vec<String> = keys.iter().map(|key| format!("{key:>6}")).collect();
    format!("        {:<13}[{}],\n", format!("{field}:"), keys.join(","))
}

fn block(field: &str, rows: &[Row], decimals: usize) -> String {
    let line = |(key, values): &Row| {
        let values: Vec<String> = values.iter().map(|value| format!("{value:>6.decimals$}")).collect();
        format!("            ({key:>6}, [{}]),\n", values.join(","))
    };
    format!("        {field}[\n{}        ],\n", rows.iter().map(line).collect::<String>())
}
