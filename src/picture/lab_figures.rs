//! The sensor lab's figures, numbered as in the paper.

use itertools::Itertools;

use super::{
    Picture,
    panels::{Content, Curve, Panel, figure},
    shapes::INK,
};
use crate::lab::{
    Control, LIGHT_SENSORS, SENSORS, Standing, Task,
    study::{Outcome, Sample, Study, Tournament},
};

/// Told apart with any colour vision.
const COLOURS: [&str; 5] = ["#0072B2", "#009E73", "#B88400", "#D55E00", "#A8478B"];
pub(super) const PROXIMITY: &str = COLOURS[0];
pub(super) const LIGHT: &str = COLOURS[3];
const GREY: &str = "#8A90A3";
const RANKS: [(&str, &str); 3] = [("1st", INK), ("2nd", COLOURS[4]), ("3rd", COLOURS[1])];
const NAMED_SENSORS: usize = 4;

/// A population of the runs at one speed: the task, the speed and the place among the task's species.
type Subject = (Task, f32, usize);

/// Each that there are runs for, with its file's name. `seed` is the one shown alone, where a run has it.
pub fn lab_figures(study: &Study, tournaments: &[Tournament], seed: u64) -> Vec<(&'static str, Picture)> {
    let [seekers, prey] = Task::ALL.map(|task| study.lab.slowest_and_fastest(task));
    let pursuit =
        |speed: Option<&f32>| speed.into_iter().flat_map(|at| [0, 1].map(|side| (Task::Pursuit, *at, side))).collect();
    let sensors = |subjects: Vec<Subject>| dependence(study, &subjects, seed);
    let figures = [
        ("figure-3", fitness(study)),
        ("figure-4", sensors(seekers.iter().rev().map(|speed| (Task::Phototaxis, *speed, 0)).collect())),
        ("figure-5", sensors(pursuit(prey.last()))),
        ("figure-6", sensors(pursuit(prey.first().filter(|_| prey.len() > 1)))),
        ("progress", progress(tournaments)),
    ];
    figures.into_iter().filter_map(|(name, picture)| Some((name, picture?))).collect()
}

fn fitness(study: &Study) -> Option<Picture> {
    let panel = |task| {
        let speeds = study.lab.speeds(task);
        let curve = |speed: f32, control, name, colour| {
            let (values, spread) = over_seeds(study.cell(task, speed, control), 0, |standing| standing.mean)?;
            let is_dashed = control != Control::None;
            Some(Curve { name, colour, is_dashed, values, spread: if is_dashed { Vec::new() } else { spread } })
        };
        let evolved = speeds.iter().zip(COLOURS.into_iter().cycle());
        let evolved = evolved.map(|(speed, colour)| curve(*speed, Control::None, speed.to_string(), colour));
        let curves =
            evolved.chain([curve(*speeds.last()?, Control::Drift, "drift".to_owned(), GREY)]).flatten().collect_vec();
        let title = match task {
            Task::Phototaxis => "Phototaxis, by top speed".to_owned(),
            Task::Pursuit => format!("Predators at {}, by the prey's top speed", study.lab.experiment().predator_speed),
        };
        (!curves.is_empty()).then(|| by_generation(study, title, "Mean fitness", 1.0, curves))
    };
    let panels = Task::ALL.into_iter().filter_map(panel).collect_vec();
    let note = match study.outcomes().iter().map(|run| run.plan.seed).unique().count() {
        1 => "One seed.".to_owned(),
        seeds => format!("Means of {seeds} seeds. Bands reach one standard deviation between seeds to either side."),
    };
    (!panels.is_empty()).then(|| figure(&panels, &note))
}

fn dependence(study: &Study, subjects: &[Subject], seed: u64) -> Option<Picture> {
    let (mut alone, mut ranked) = (Vec::new(), Vec::new());
    for &(task, speed, side) in subjects {
        let runs = study.cell(task, speed, Control::None);
        let Some(shown) = runs.clone().find_or_first(|run| run.plan.seed == seed) else { continue };
        let who = match (task, side) {
            (Task::Phototaxis, _) => format!("Top speed {speed}"),
            (_, 0) => format!("Predators of prey at {speed}"),
            _ => format!("Prey at {speed}"),
        };
        alone.push((format!("{who}: seed {}", shown.plan.seed), by_sensor(&shown.histories[side])));
        let seeds = match runs.count() {
            1 => "1 seed".to_owned(),
            count => format!("{count} seeds"),
        };
        ranked.push((format!("{who}: by rank, {seeds}"), by_rank(study, (task, speed, side))));
    }
    let values = alone.iter().chain(&ranked).flat_map(|(_, curves)| curves).flat_map(|curve| &curve.values);
    let top = ((values.copied().reduce(f32::max)? * 1.1 * 5.0).ceil() / 5.0).clamp(0.2, 1.0);
    let panel = |(title, curves)| by_generation(study, title, "Dependence (share of the budget)", top, curves);
    let note = "S1 to S8 (blue) sense proximity, and S9 to S16 (orange) light. \
                Ranks are taken within each seed, then averaged; a band is the 1st's standard deviation.";
    Some(figure(&alone.into_iter().chain(ranked).map(panel).collect_vec(), note))
}

fn by_sensor(history: &[Standing]) -> Vec<Curve> {
    let last = history[history.len() - 1].dependence;
    let curve = |(rank, sensor): (usize, usize)| Curve {
        name: if rank < NAMED_SENSORS { format!("S{}", sensor + 1) } else { String::new() },
        colour: if LIGHT_SENSORS.contains(&sensor) { LIGHT } else { PROXIMITY },
        values: history.iter().map(|standing| standing.dependence[sensor]).collect(),
        ..Curve::default()
    };
    (0..SENSORS).sorted_by(|a, b| last[*b].total_cmp(&last[*a])).enumerate().map(curve).collect()
}

/// With the inert control's first, which rises by hitch-hiking alone.
fn by_rank(study: &Study, (task, speed, side): Subject) -> Vec<Curve> {
    let curve = |control, rank: usize, (name, colour): (&str, &'static str)| {
        let (values, spread) = over_seeds(study.cell(task, speed, control), side, |standing| {
            let mut shares = standing.dependence;
            *shares.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1
        })?;
        let is_dashed = control != Control::None;
        let spread = if rank == 0 && !is_dashed { spread } else { Vec::new() };
        Some(Curve { name: name.to_owned(), colour, is_dashed, values, spread })
    };
    let ranks = (0..SENSORS).map(|rank| curve(Control::None, rank, RANKS.get(rank).copied().unwrap_or(("", GREY))));
    ranks.chain([curve(Control::Inert, 0, ("inert 1st", GREY))]).flatten().collect()
}

fn progress(tournaments: &[Tournament]) -> Option<Picture> {
    let panel = |tournament: &Tournament| {
        let played = tournament.generations.iter().map(|generation| *generation as f32 + 1.0).collect_vec();
        let (count, last) = (played.len(), played[played.len() - 1]);
        let between = played.windows(2).map(|pair| pair[0].midpoint(pair[1]));
        let edges = [0.0].into_iter().chain(between).chain([last]).collect();
        let values = (0..count * count).map(|cell| tournament.fitness(cell / count, cell % count)).collect();
        Panel {
            title: format!("Champion against champion, prey at {}", tournament.prey_speed),
            axes: ["The prey's generation", "The predator's generation"],
            x: 0.0..last,
            y: 0.0..last,
            content: Content::Cells { values, edges, name: "The predator's fitness" },
        }
    };
    let note = "Above the diagonal, predators meet past prey. Where predators progress, a column darkens upwards; \
                where prey do, a row pales to the right.";
    (!tournaments.is_empty()).then(|| figure(&tournaments.iter().map(panel).collect_vec(), note))
}

/// For each generation the mean, and the spread if there are several runs.
fn over_seeds<'a>(
    runs: impl Iterator<Item = &'a Outcome>,
    side: usize,
    value: impl Fn(&Standing) -> f32,
) -> Option<(Vec<f32>, Vec<f32>)> {
    let histories = runs.map(|run| &run.histories[side]).collect_vec();
    let sample = |generation: usize| Sample::of(histories.iter().map(|history| value(&history[generation])));
    let samples = (0..histories.first()?.len()).filter_map(sample).collect_vec();
    let spread = samples.iter().filter(|_| histories.len() > 1).map(|sample| sample.spread).collect();
    Some((samples.iter().map(|sample| sample.mean).collect(), spread))
}

fn by_generation(study: &Study, title: String, y_axis: &'static str, top: f32, curves: Vec<Curve>) -> Panel {
    let last = study.lab.experiment().generations as f32;
    Panel { title, axes: ["Generation", y_axis], x: 0.0..last, y: 0.0..top, content: Content::Curves(curves) }
}
