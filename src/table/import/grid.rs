//! Measurements in any order, gathered by row and column.

use itertools::Itertools;

use super::{MOST_PROBLEMS, MOST_READINGS, Problem, tidy};
use crate::table::{Row, between, check::NODES};

/// A row's key, a column's key, and what was measured there.
pub type Point = (f32, f32, f64);

pub struct Grid {
    /// What the rows' and the columns' keys are called.
    names: [String; 2],
    pub rows: Vec<f32>,
    pub columns: Vec<f32>,
    /// Row by row, every measurement of each cell.
    cells: Vec<Vec<f64>>,
}

impl Grid {
    /// `earlier` are the grids of the same table's other sensors.
    pub fn new(names: [String; 2], points: &[Point], earlier: &[Self]) -> Result<Self, Problem> {
        let keys = |key: fn(&Point) -> f32| points.iter().map(key).sorted_by(f32::total_cmp).dedup().collect_vec();
        let (rows, columns) = (keys(|point| point.0), keys(|point| point.1));
        for (name, count) in names.iter().zip([rows.len(), columns.len()]) {
            if count > *NODES.end() {
                return Err(Problem::whole(format!("`{name}` has {count} values, and the limit is {}", NODES.end())));
            }
        }
        if rows.len() * columns.len() + earlier.iter().map(|grid| grid.cells.len()).sum::<usize>() > MOST_READINGS {
            return Err(Problem::whole(format!("its table would be over the limit of {MOST_READINGS} entries")));
        } else if rows.len() < *NODES.start() {
            return Err(Problem::whole(format!("`{}` needs at least two different values", names[0])));
        }
        let mut cells = vec![Vec::new(); rows.len() * columns.len()];
        let place = |keys: &[f32], key: f32| keys.partition_point(|other| *other < key);
        for (row, column, value) in points {
            cells[place(&rows, *row) * columns.len() + place(&columns, *column)].push(*value);
        }
        // So that no sum depends on the order of the file's rows.
        cells.iter_mut().for_each(|cell| cell.sort_by(f64::total_cmp));
        Ok(Self { names, rows, columns, cells })
    }

    /// The mean of each cell.
    pub fn means(&self, fill_gaps: bool, notes: &mut Vec<String>) -> Result<Vec<Row>, Problem> {
        let mut means: Vec<Option<f64>> = self.cells.iter().map(|cell| mean(cell)).collect();
        let (width, gaps) = (self.columns.len(), means.iter().filter(|mean| mean.is_none()).count());
        if fill_gaps && gaps > 0 {
            (0..width).for_each(|column| fill(&mut means, &self.rows, |row| row * width + column));
            (0..self.rows.len()).for_each(|row| fill(&mut means, &self.columns, |column| row * width + column));
            notes.push(format!(
                "{gaps} of {} entries were not measured, and lie between their neighbours.",
                means.len()
            ));
        }
        let holes: Vec<usize> = means.iter().positions(Option::is_none).collect();
        if !holes.is_empty() {
            let name = |hole: &usize| format!("({}, {})", self.rows[hole / width], self.columns[hole % width]);
            let next = if fill_gaps { "these have no neighbour on one side" } else { "`--fill-gaps` estimates them" };
            return Err(Problem::whole(format!(
                "every `{}` needs a measurement at every `{}`, but there is none at {}{}; {next}",
                self.names[0],
                self.names[1],
                holes.iter().take(MOST_PROBLEMS).map(name).join(", "),
                if holes.len() > MOST_PROBLEMS { " and more" } else { "" },
            )));
        }
        let row = |(key, means): (&f32, &[Option<f64>])| (*key, means.iter().flatten().copied().map(tidy).collect());
        Ok(self.rows.iter().zip(means.chunks(width)).map(row).collect())
    }

    /// For each cell that was measured more than once: its mean, its squared errors added up, and its repeats.
    pub fn scatter(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        self.cells.iter().filter(|cell| cell.len() > 1).filter_map(|cell| {
            let mean = mean(cell)?;
            Some((mean, cell.iter().map(|value| (value - mean) * (value - mean)).sum(), (cell.len() - 1) as f64))
        })
    }
}

/// The limit of the even noise that has that variance.
pub fn even_noise(squares: f64, weight: f64) -> f64 {
    if squares == 0.0 { 0.0 } else { (3.0 * squares / weight).sqrt().min(1.0) }
}

fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// Along one row or column, between the entries that it has.
fn fill(means: &mut [Option<f64>], keys: &[f32], place: impl Fn(usize) -> usize) {
    let known: Vec<(usize, f64)> = (0..keys.len()).filter_map(|index| Some((index, means[place(index)]?))).collect();
    for pair in known.windows(2) {
        for index in pair[0].0 + 1..pair[1].0 {
            means[place(index)] =
                Some(between(2, |end| keys[pair[end].0], |end| pair[end].1 as f32, keys[index]).into());
        }
    }
}
