//! `hatchbot bench challenges`: how many rounds a scripted chooser needs for each star.

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::{
    Output,
    bench::{Runs, for_each_seed, percentile, seed_count, share},
    body_help, output,
};
use crate::{
    breed::{
        Rule,
        scripted::{
            challenge::{Attempt, play},
            picking::{Picking, Script},
        },
    },
    picture::{self, Picture, Tile},
    robot::Body,
    task::Challenge,
};

const FAVOURITES_DRAWN: usize = 4;

#[derive(Args)]
pub struct Challenges {
    /// Files or shipped names [default: all the shipped ones that suit the body]
    #[arg(value_name = "CHALLENGE")]
    challenges: Vec<PathBuf>,
    #[arg(long, help = body_help(Body::USUAL), default_value = Body::USUAL, hide_default_value = true)]
    body: PathBuf,
    /// Games to play for each row
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = seed_count())]
    seeds: u32,
    /// A game is given up after so many rounds
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// Without the rows for random picks
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    runs: Runs,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    seeds: u32,
    most_rounds: u32,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    challenge: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<&'static str>,
    stars: Vec<Rounds>,
}

/// Until a robot on the screen earned one star.
#[derive(Serialize)]
struct Rounds {
    median: Option<u32>,
    p90: Option<u32>,
    on_first_screen: f64,
    earned: f64,
}

impl Challenges {
    pub fn run(self) -> Result<()> {
        self.runs.threads.start()?;
        let players = Body::open(&self.body)?;
        let challenges = self.challenges(&players)?;
        let seeds = self.runs.seeds(self.seeds);
        let pickings = [(Picking::Clean, None), (Picking::Random, Some("random picks"))];
        let pickings = &pickings[..if self.plain { 1 } else { 2 }];
        let progress = output::progress(challenges.len() * pickings.len())?;
        let (mut rows, mut drawn) = (Vec::new(), Vec::new());
        for (challenge, &(picking, variant)) in challenges.iter().cartesian_product(pickings) {
            let name = challenge.shipped.as_ref().unwrap_or(&challenge.goal.name);
            progress.set_message(name.clone());
            let body = challenge.body_for(&players);
            let script = Script { rule: Rule::default(), picking, most_generations: self.rounds };
            let mut attempts =
                for_each_seed(&seeds, |seed, backstage| Ok(play(challenge, &body, script, seed, backstage)?))?;
            let stars = (0..challenge.goal.stars.len()).map(|star| Rounds::to(star, &attempts)).collect();
            rows.push(Row { challenge: name.clone(), variant, stars });
            attempts.truncate(FAVOURITES_DRAWN);
            drawn.extend(variant.is_none().then_some((challenge, body, attempts)));
            progress.inc(1);
        }
        progress.finish_and_clear();
        self.output.draw(|| Ok(draw(&drawn, FAVOURITES_DRAWN.min(seeds.len()))))?;
        let report = Report { seeds: self.seeds, most_rounds: self.rounds, rows };
        self.output.print(&report, || report.describe())
    }

    fn challenges(&self, players: &Arc<Body>) -> Result<Vec<Arc<Challenge>>> {
        if self.challenges.is_empty() {
            let suits = |challenge: &Challenge| challenge.objection(&challenge.body_for(players)).is_none();
            return Ok(Challenge::all_shipped()?.into_iter().filter(suits).map(Arc::new).collect());
        }
        self.challenges.iter().map(|name| Ok(Arc::new(Challenge::open(name, players)?))).collect()
    }
}

impl Rounds {
    fn to(star: usize, attempts: &[Attempt]) -> Self {
        let rounds: Vec<Option<u32>> = attempts.iter().map(|attempt| attempt.rounds[star]).collect();
        Self {
            median: percentile(&rounds, 50),
            p90: percentile(&rounds, 90),
            on_first_screen: share(&rounds, |round| *round == Some(1)),
            earned: share(&rounds, Option::is_some),
        }
    }
}

impl Report {
    fn describe(&self) -> String {
        let count = |rounds: Option<u32>| rounds.map_or(format!(">{}", self.most_rounds), |rounds| rounds.to_string());
        let rows = self.rows.iter().map(|Row { challenge, variant, stars }| {
            let rounds = |star: usize| {
                stars.get(star).map_or("-".to_owned(), |star| format!("{} / {}", count(star.median), count(star.p90)))
            };
            let shares =
                |of: fn(&Rounds) -> f64| stars.iter().map(|star| format!("{:.0}%", 100.0 * of(star))).join(", ");
            let name = variant.map_or(challenge.clone(), |variant| format!("{challenge}, {variant}"));
            [name, rounds(0), rounds(1), rounds(2), shares(|star| star.on_first_screen), shares(|star| star.earned)]
        });
        let table =
            output::table(["challenge", "1 star", "2 stars", "3 stars", "on the first screen", "in the end"], rows);
        format!(
            "Rounds until a robot on the screen earns a star: median / 90th percentile of {} games\n{table}",
            self.seeds
        )
    }
}

/// A row for each challenge: the chooser's last favourite in its first games.
fn draw(games: &[(&Arc<Challenge>, Arc<Body>, Vec<Attempt>)], columns: usize) -> Picture {
    let arenas: Vec<_> = games.iter().map(|(challenge, ..)| challenge.goal.painted_on(&challenge.arena)).collect();
    let tiles = games.iter().zip(&arenas).flat_map(|((challenge, body, attempts), arena)| {
        attempts.iter().map(move |Attempt { rounds, favourite }| {
            let caption = format!("{}: rounds {}", challenge.goal.name, rounds.iter().flatten().join(", "));
            Tile { arena, body, run: favourite, caption }
        })
    });
    picture::sheet(&tiles.collect::<Vec<_>>(), columns)
}
