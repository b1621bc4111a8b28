//! What the child seems to like, learnt from the picks alone.
//!
//! Three picks of nine say little, and many tastes explain them equally well. So this keeps a crowd
//! of guesses, drawn in proportion to how well each explains the picks. A guess is a sum of up to
//! three likings, each for more, less, or a certain amount of one number of a trail's description.

use crate::{random::Random, task::Description};

const GUESSES: usize = 64;
const LIKINGS: usize = 3;
/// How often a guess has a liking redrawn before it is taken.
const REDRAWS: usize = 180;
/// The chances that a second or third liking is left unused, that a liking is for a place, and that
/// one for anything else is for a certain amount.
const UNUSED_CHANCE: f32 = 0.4;
const PLACE_CHANCE: f32 = 0.25;
const AMOUNT_CHANCE: f32 = 0.2;
/// Each screen counts this much less than the next, so that a child can change their mind.
const FADING: f32 = 0.7;
/// How well even the worst-rated pick fits: it may have been a slip.
const SLIP: f32 = 0.03;
/// Ratings closer than this share of a screen's range are partly a tie.
const TIE_SHARE: f32 = 0.04;

/// One screen: every robot on it, and the places of those picked.
pub struct Choice {
    pub shown: Vec<Description>,
    pub picks: Vec<usize>,
}

pub struct Taste {
    pub guesses: Vec<Guess>,
}

#[derive(Clone, Copy)]
pub struct Guess([Liking; LIKINGS]);

#[derive(Clone, Copy)]
struct Liking {
    number: usize,
    /// For each unit of the number. 0 for an unused liking.
    weight: f32,
    /// If given, it is the distance from this that counts.
    best: Option<f32>,
}

impl Guess {
    pub fn is_for_a_place(&self, any_robot: &Description) -> bool {
        self.0[0].number >= any_robot.first_place
    }

    /// Higher is better liked. Its scale is about one for each usual difference between robots.
    pub fn rating(&self, robot: &Description) -> f32 {
        let rating = |Liking { number, weight, best }: &Liking| match best {
            None => weight * robot.numbers[*number],
            Some(best) => -weight * (robot.numbers[*number] - best).abs(),
        };
        self.0.iter().map(rating).sum()
    }
}

/// How much each number usually differs between robots; 0 for one that never does.
pub fn spreads<'a>(robots: impl Iterator<Item = &'a Description> + Clone) -> Vec<f32> {
    let count = robots.clone().count() as f32;
    let mean_of = |value: &dyn Fn(usize, f32) -> f32| {
        let mut sums = vec![0.0; robots.clone().next().map_or(0, |robot| robot.numbers.len())];
        for robot in robots.clone() {
            sums.iter_mut()
                .zip(&robot.numbers)
                .enumerate()
                .for_each(|(at, (sum, number))| *sum += value(at, *number) / count);
        }
        sums
    };
    let means = mean_of(&|_, number| number);
    let spreads = mean_of(&|at, number| (number - means[at]) * (number - means[at])).into_iter().map(f32::sqrt);
    // A number that only rounding moves says nothing.
    spreads.zip(&means).map(|(spread, mean)| if spread > 1e-3 * mean.abs() { spread } else { 0.0 }).collect()
}

impl Taste {
    /// `choices` has the latest first. `others` are more robots, which show how much each number can vary.
    pub fn learn(choices: &[Choice], others: &[Description], random: &mut Random) -> Self {
        let Some(latest) = choices.first() else { return Self { guesses: Vec::new() } };
        let prior = Prior::new(latest, spreads(choices.iter().flat_map(|choice| &choice.shown).chain(others)));
        // Metropolis sampling: redraw one liking, and keep the change as often as the picks support it.
        let mut draw = || {
            let mut guess = Guess(std::array::from_fn(|slot| prior.draw(slot, random)));
            let mut support = support(&guess, choices);
            for step in 0..REDRAWS {
                let mut other = guess;
                other.0[step % LIKINGS] = prior.draw(step % LIKINGS, random);
                let other_support = self::support(&other, choices);
                if random.between(0.0, 1.0) < libm::expf(other_support - support) {
                    (guess, support) = (other, other_support);
                }
            }
            guess
        };
        Self { guesses: (0..GUESSES).map(|_| draw()).collect() }
    }

    /// From -1 to 1: how far the guesses agree that this robot beats another. Each has one voice,
    /// so that no search can run away with a single wrong guess.
    pub fn preference(&self, robot: &Description, other: &Description) -> f32 {
        let voice = |guess: &Guess| {
            let lead = guess.rating(robot) - guess.rating(other);
            lead / (2.0 + lead.abs())
        };
        self.guesses.iter().map(voice).sum::<f32>() / self.guesses.len().max(1) as f32
    }
}

/// What a liking may be, before any pick is weighed. It favours no behaviour over its opposite.
struct Prior<'a> {
    latest: &'a Choice,
    spreads: Vec<f32>,
    /// The numbers that vary: those of behaviour, then those of places.
    kinds: [Vec<usize>; 2],
}

impl<'a> Prior<'a> {
    fn new(latest: &'a Choice, spreads: Vec<f32>) -> Self {
        let varying = (0..spreads.len()).filter(|number| spreads[*number] > 0.0);
        let (behaviour, places) = varying.partition(|number| *number < latest.shown[0].first_place);
        Self { latest, spreads, kinds: [behaviour, places] }
    }

    fn draw(&self, slot: usize, random: &mut Random) -> Liking {
        let is_place = random.chance(PLACE_CHANCE);
        let numbers = &self.kinds[usize::from(is_place)];
        if numbers.is_empty() || (slot > 0 && random.chance(UNUSED_CHANCE)) {
            return Liking { number: 0, weight: 0.0, best: None };
        }
        let number = numbers[random.below(numbers.len())];
        let weight = if slot == 0 { 1.0 } else { random.between(0.2, 1.0) } / self.spreads[number];
        if !is_place && random.chance(AMOUNT_CHANCE) {
            let liked = &self.latest.shown[self.latest.picks[random.below(self.latest.picks.len())]];
            return Liking {
                number,
                weight,
                best: Some(liked.numbers[number] + random.between(-1.0, 1.0) * self.spreads[number]),
            };
        }
        // Being far from one place is nearly being near another, so it is seldom needed.
        let is_for_less = random.chance(if is_place { 0.1 } else { 0.5 });
        Liking { number, weight: if is_for_less { -weight } else { weight }, best: None }
    }
}

/// The logarithm of how well a guess explains the picks.
fn support(guess: &Guess, choices: &[Choice]) -> f32 {
    let (mut sum, mut weight) = (0.0, 1.0);
    for Choice { shown, picks } in choices {
        let mut ratings = [0.0; *super::POPULATION.end()];
        let ratings = &mut ratings[..shown.len()];
        ratings.iter_mut().zip(shown).for_each(|(rating, robot)| *rating = guess.rating(robot));
        let (lowest, highest) =
            ratings.iter().fold((f32::MAX, f32::MIN), |(low, high), rating| (low.min(*rating), high.max(*rating)));
        let sharpness = 1.0 / (TIE_SHARE * (highest - lowest) + 0.01);
        let fit = |pick: &usize| {
            let unpicked = ratings.iter().enumerate().filter(|(place, _)| !picks.contains(place));
            let rated_higher: f32 =
                unpicked.map(|(_, rating)| (0.5 + sharpness * (rating - ratings[*pick])).clamp(0.0, 1.0)).sum();
            let rank = 1.0 + rated_higher;
            SLIP + 1.0 / (rank * rank * rank)
        };
        sum += weight * libm::logf(picks.iter().map(fit).product());
        weight *= FADING;
    }
    sum
}
