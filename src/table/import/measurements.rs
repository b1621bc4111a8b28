//! From the rows of a CSV file to a table of their kind.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{
    Measured, Options, Problem, Side, bearing,
    columns::{Column, Unit},
    grid::{Grid, Point, even_noise},
    quote,
    scale::Scale,
    spreadsheet::{Row, Spreadsheet},
    tidy,
};
use crate::table::{
    self, Values,
    check::{DISTANCE_MM, MOST_SENSORS, SPEED},
};

type Outcome<T> = Result<T, Problem>;

pub fn read(text: &str, options: &Options, notes: &mut Vec<String>) -> Result<Measured, Vec<Problem>> {
    let mut sheet = Spreadsheet::read(text, options, notes)?;
    choose_sensor(&mut sheet, options)?;
    Ok(match sheet.layout[0] {
        Column::Left => motors(&sheet, options, notes),
        Column::Shade => floor(&sheet, options, notes),
        _ => beams(&sheet, options, notes),
    }?)
}

/// In the order of their numbers, or else of their names.
fn sensors(sheet: &Spreadsheet) -> Vec<&str> {
    let names = sheet.rows.iter().map(|row| row.sensor.as_str()).unique();
    names.sorted_by_key(|name| (name.parse::<u32>().ok(), *name)).collect()
}

fn choose_sensor(sheet: &mut Spreadsheet, options: &Options) -> Outcome<()> {
    let all = sensors(sheet);
    let (count, names) = (all.len(), all.into_iter().take(MOST_SENSORS).map(quote).join(", "));
    if let Some(name) = &options.sensor {
        sheet.rows.retain(|row| row.sensor.eq_ignore_ascii_case(name));
    }
    let message = match &options.sensor {
        Some(name) if sheet.rows.is_empty() => format!("no row has the `sensor` {}; there are {names}", quote(name)),
        None if count > MOST_SENSORS => format!("it has {count} sensors, and the limit is {MOST_SENSORS}"),
        None if count > 1 && sheet.layout[0] != Column::Gap => format!(
            "it has the sensors {names}; choose one with `--sensor NAME`. For one table of them all, measure from the \
            robot's rim and from straight ahead, and call the distance `gap_mm`"
        ),
        _ => return Ok(()),
    };
    Err(Problem::whole(message))
}

/// That column of a row, after it is divided by `full`.
fn within(sheet: &Spreadsheet, row: &Row, place: usize, full: f64, range: RangeInclusive<f32>) -> Outcome<f32> {
    let (column, number) = (sheet.layout[place], row.numbers[place]);
    let next = match column {
        Column::Left | Column::Right => "; give the command for full speed with `--full-scale N`",
        Column::Shade => "; 0 is white and 1 is black, or call the column `shade_percent`",
        _ => "",
    };
    Some(tidy(number / full)).filter(|number| range.contains(number)).ok_or_else(|| {
        let [low, high] = [range.start(), range.end()].map(|end| f64::from(*end) * full);
        Problem::at(row.line, format!("`{}` must be from {low} to {high}, but is {number}{next}", column.heading()))
    })
}

fn hundred_if_percent(unit: Unit) -> Option<f64> {
    (unit == Unit::Percent).then_some(100.0)
}

/// The scale of the last column.
fn scale(sheet: &Spreadsheet, options: &Options, notes: &mut Vec<String>) -> Outcome<Scale> {
    let last = sheet.layout.len() - 1;
    let stated = |option: Option<f64>, column| option.or(sheet.constants.get(&column).copied());
    let (mut zero, mut full) = (stated(options.zero, Column::Zero), stated(options.full_scale, Column::FullScale));
    if let (Unit::Mm(_), Column::Distance) = (sheet.units[last], sheet.layout[0]) {
        // A brick's program scales an echo between the distances of the table's first and last rows.
        let ends = sheet.rows.iter().map(|row| row.numbers[0]).minmax().into_option().filter(|(near, far)| near < far);
        (zero, full) = (zero.or(ends.map(|ends| ends.1)), full.or(ends.map(|ends| ends.0)));
    }
    let scale = Scale::new(zero, full.or(hundred_if_percent(sheet.units[last])))?;
    let readings = || sheet.rows.iter().map(|row| (row.line, row.numbers[last]));
    scale.check("reading", readings().filter(|(_, reading)| reading.is_finite()), notes)?;
    if readings().map(|(_, reading)| scale.share(reading)).all_equal() {
        notes.push("Every reading comes out the same. Was the sensor plugged in, and is the scale right?".to_owned());
    }
    Ok(scale)
}

/// Readings at either end of the scale cannot stray both ways, so they count only if there are no others.
fn reading_noise(grids: &[Grid]) -> Option<f64> {
    let cells = || grids.iter().flat_map(Grid::scatter);
    let (squares, repeats) = cells()
        .filter(|(mean, ..)| 0.0 < *mean && *mean < 1.0)
        .fold((0.0, 0.0), |sum, (_, squares, repeats)| (sum.0 + squares, sum.1 + repeats));
    cells().next().map(|_| even_noise(squares, repeats))
}

fn names(sheet: &Spreadsheet) -> [String; 2] {
    [0, 1].map(|place| sheet.layout[place].heading())
}

fn total(row: &table::Row) -> f64 {
    row.1.iter().copied().map(f64::from).sum()
}

fn floor(sheet: &Spreadsheet, options: &Options, notes: &mut Vec<String>) -> Outcome<Measured> {
    let (scale, black) = (scale(sheet, options, notes)?, hundred_if_percent(sheet.units[0]).unwrap_or(1.0));
    let point = |row: &Row| Ok((within(sheet, row, 0, black, 0.0..=1.0)?, 0.0, scale.share(row.numbers[1])));
    let grid = Grid::new(names(sheet), &sheet.rows.iter().map(point).collect::<Outcome<Vec<Point>>>()?, &[])?;
    let rows = grid.means(false, notes)?;
    scale.check_way(total(&rows[rows.len() - 1]), total(&rows[0]), "on white")?;
    let values = Values::Floor { rows: rows.iter().map(|(shade, means)| (*shade, means[0])).collect() };
    Ok(Measured { values, noise: reading_noise(&[grid]), full_speed: None, scale: scale.to_string() })
}

fn beams(sheet: &Spreadsheet, options: &Options, notes: &mut Vec<String>) -> Outcome<Measured> {
    let (scale, side) = (scale(sheet, options, notes)?, options.angles.unwrap_or(Side::Left));
    let point = |row: &Row| {
        within(sheet, row, 1, 1.0, -360.0..=360.0)?;
        Ok((within(sheet, row, 0, 1.0, DISTANCE_MM)?, bearing(row.numbers[1], side), scale.share(row.numbers[2])))
    };
    let sensors = sensors(sheet);
    let (mut angles, mut grids, mut channels) = (Vec::new(), Vec::<Grid>::new(), Vec::new());
    for sensor in &sensors {
        let points = sheet.rows.iter().filter(|row| row.sensor == *sensor).map(point);
        let grid = Grid::new(names(sheet), &points.collect::<Outcome<Vec<Point>>>()?, &grids)?;
        if grids.first().is_some_and(|first| first.columns != grid.columns) {
            let message = format!("the sensors {} and {} have different angles", quote(sensors[0]), quote(sensor));
            return Err(Problem::whole(message));
        }
        let rows = grid.means(options.fill_gaps, notes)?;
        scale.check_way(total(&rows[0]), total(&rows[rows.len() - 1]), "farther away")?;
        let columns = widened(&grid.columns, options)?;
        let widen = |(key, means): table::Row| (key, columns.iter().map(|(_, from)| means[*from]).collect());
        channels.push(rows.into_iter().map(widen).collect());
        angles = columns.iter().map(|(angle, _)| *angle).collect();
        grids.push(grid);
    }
    if angles[0] >= 0.0 || angles[angles.len() - 1] <= 0.0 {
        notes.push("Only one side was measured, so the other reads 0. `--mirror` makes the two alike.".to_owned());
    }
    if sensors.len() > 1 {
        let mut pairs = sensors.iter().enumerate().map(|(channel, name)| format!("{channel} is {}", quote(name)));
        notes.push(format!("Channel {}.", pairs.join(", ")));
    }
    let values = match sheet.layout[0] {
        Column::Gap => Values::Ring { angles, sensors: channels },
        _ => Values::Sensor { angles, rows: channels.swap_remove(0) },
    };
    Ok(Measured { values, noise: reading_noise(&grids), full_speed: None, scale: scale.to_string() })
}

/// The table's angles, each with the measured column that it takes its readings from.
fn widened(measured: &[f32], options: &Options) -> Outcome<Vec<(f32, usize)>> {
    let mut columns: Vec<(f32, usize)> = measured.iter().copied().zip(0..).collect();
    match (measured, options.spread) {
        ([only], Some(spread)) => columns = [-spread, spread].map(|way| (tidy(f64::from(*only) + way), 0)).into(),
        (_, Some(_)) => return Err(Problem::whole("`--spread` is for one angle, and this file has several")),
        _ => {}
    }
    if options.mirror {
        columns.extend(columns.clone().into_iter().map(|(angle, from)| (0.0 - angle, from)));
        // The sort is stable, so a measured angle comes before its mirrored twin and is kept.
        columns.sort_by(|a, b| a.0.total_cmp(&b.0));
        columns.dedup_by_key(|column| column.0);
    }
    if columns.len() < 2 {
        let message = "it has only one angle, so the sensor's width is unknown; give half of it with `--spread DEG`";
        return Err(Problem::whole(message));
    }
    Ok(columns)
}

fn motors(sheet: &Spreadsheet, options: &Options, notes: &mut Vec<String>) -> Outcome<Measured> {
    let constant = |column| sheet.constants.get(&column).copied();
    let full = |place: usize| {
        let stated = options.full_scale.or(constant(Column::FullScale));
        stated.or(hundred_if_percent(sheet.units[place])).unwrap_or(1.0)
    };
    let side = options.angles.unwrap_or(Side::Left);
    let motion = |row: &Row| {
        let command = |place| within(sheet, row, place, full(place), -1.0..=1.0);
        let speed = |place| within(sheet, row, place, 1.0, SPEED).map(f64::from);
        Ok((command(0)?, command(1)?, speed(2)?, side.to_left(speed(3)?)))
    };
    let motions: Vec<(f32, f32, f64, f64)> = sheet.rows.iter().map(motion).collect::<Outcome<_>>()?;
    let grid = |value: &dyn Fn(f64, f64) -> f64| {
        let points = motions.iter().map(|&(left, right, forward, turn)| (left, right, value(forward, turn)));
        Grid::new(names(sheet), &points.collect_vec(), &[])
    };
    let forwards = grid(&|forward, _| forward)?;
    let forward = forwards.means(options.fill_gaps, notes)?;
    let turn = grid(&|_, turn| turn)?.means(options.fill_gaps, &mut Vec::new())?;

    let leftwards: f64 = motions.iter().map(|(left, right, _, turn)| f64::from(right - left) * turn).sum();
    if leftwards < 0.0 && options.angles.is_none() {
        return Err(Problem::whole(
            "a faster right wheel turns a robot to the left, but here such turns are negative. If turns count to the \
            right, give `--angles right`; `--angles left` keeps them as they are",
        ));
    }
    let (wheel, track) = (options.wheel.or(constant(Column::Wheel)), options.track.or(constant(Column::Track)));
    if wheel.is_none() || track.is_none() {
        let note = "It does not say which robot was measured, so a body that names it moves just so, whatever its wheels. \
            With `--body BODY`, it would be scaled to other bodies' wheels.";
        notes.push(note.to_owned());
    }
    // Only the noise needs a track, and a spin on the spot shows one well enough for that.
    let fastest =
        |speed: fn(&(f32, f32, f64, f64)) -> f64| motions.iter().map(|motion| speed(motion).abs()).fold(1e-6, f64::max);
    let track_mm = track.unwrap_or(2.0 * fastest(|motion| motion.2) / fastest(|motion| motion.3.to_radians()));
    if [&forwards.rows, &forwards.columns].iter().any(|keys| keys[0] > -1.0 || keys[keys.len() - 1] < 1.0) {
        notes.push("The commands do not reach both -1 and 1. One beyond them does what the nearest does.".to_owned());
    }
    let wheel_speeds = |way: f64| grid(&|forward, turn| forward + way * turn.to_radians() * track_mm / 2.0);
    let wheels = [wheel_speeds(-1.0)?, wheel_speeds(1.0)?];
    let cells = wheels.iter().flat_map(Grid::scatter).map(|(mean, squares, repeats)| (squares, repeats * mean * mean));
    Ok(Measured {
        noise: cells.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).map(|(squares, weight)| even_noise(squares, weight)),
        values: Values::Motors {
            wheel: wheel.map(tidy),
            track: track.map(tidy),
            right: forwards.columns,
            forward,
            turn,
        },
        full_speed: constant(Column::FullSpeed),
        scale: format!("A command of {} counts as 1.", full(0)),
    })
}
