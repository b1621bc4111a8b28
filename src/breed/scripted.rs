//! Games played by a scripted chooser, to measure how many generations a task takes.

use std::sync::Arc;

use super::{Game, Picks, Refusal, Rule, Setup};
use crate::{
    random::Random,
    robot::Brain,
    sim::{Entrant, Simulation},
    task::{Course, Exam},
};

/// Keeps the chooser's random numbers apart from the game's, which are keyed by generation.
const CHOOSER_KEY: u64 = u64::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Script {
    pub rule: Rule,
    /// The chance that a pick is swapped for a random robot that was not picked.
    pub slip_chance: f32,
    pub most_generations: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Success {
    /// The first screen is generation 1.
    pub generation: u32,
    pub winner: Brain,
}

struct Player {
    place: usize,
    game: Game,
    exam: Exam,
    random: Random,
}

/// Plays a game for each seed, until the chooser's favourite passes the exam.
/// The games run side by side, because the simulation is fastest on many robots at once.
pub fn play(
    course: &Course,
    script: Script,
    seeds: &[u64],
    simulation: &mut Simulation,
) -> Result<Vec<Option<Success>>, Refusal> {
    let arena = Arc::new(course.arena.clone());
    let player = |(place, seed): (usize, &u64)| {
        let game = Game::new(Setup { rule: script.rule, ..Setup::new(arena.clone(), course.body.clone(), *seed) })?;
        let mut random = Random::keyed(*seed, CHOOSER_KEY);
        Ok(Player { place, game, exam: course.exam(&mut random), random })
    };
    let mut players = seeds.iter().enumerate().map(player).collect::<Result<Vec<_>, _>>()?;
    let mut successes = vec![None; seeds.len()];
    for generation in 1..=script.most_generations {
        let Some(first) = players.first() else { break };
        let entrants: Vec<Entrant> = players.iter().flat_map(|player| player.game.entrants()).collect();
        let scores = simulation.judge(&entrants, first.game.conditions(), |_, run| course.chooser.score(run));
        let rankings: Vec<Vec<usize>> = scores.chunks(first.game.population).map(best_first).collect();
        let favourites = players
            .iter()
            .zip(&rankings)
            .map(|(player, ranking)| (&player.game.shown().robots[ranking[0]].brain, &player.exam));
        let passed = course.examine(simulation, &favourites.collect::<Vec<_>>());

        for ((player, ranking), passed) in players.iter_mut().zip(rankings).zip(passed) {
            if passed {
                successes[player.place] = Some(Success { generation, winner: player.game.robot(ranking[0]).brain });
            } else {
                player.game.picks = pick(ranking, script.slip_chance, &mut player.random);
                player.game.breed()?;
            }
        }
        players.retain(|player| successes[player.place].is_none());
    }
    Ok(successes)
}

fn best_first(scores: &[f32]) -> Vec<usize> {
    let mut ranking: Vec<usize> = (0..scores.len()).collect();
    ranking.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]));
    ranking
}

fn pick(mut ranking: Vec<usize>, slip_chance: f32, random: &mut Random) -> Picks {
    let mut unpicked = ranking.split_off(Picks::MOST);
    let mut picks = Picks::default();
    for best in ranking {
        picks.tap(if random.chance(slip_chance) { unpicked.swap_remove(random.below(unpicked.len())) } else { best });
    }
    picks
}
