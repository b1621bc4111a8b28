//! A challenge in signs and words: its name, and what each star asks.

use bevy_egui::egui::{Rect, Ui, vec2};

use super::star;
use crate::{
    game::{
        stage::Stage,
        theme::{self, Row, icon},
        words::{word, word_with},
    },
    task::{
        Challenge,
        goal::{Icon, Measure, Rule},
    },
};

/// A card with what the challenge asks, and a line for each rule. `won` stars are full.
pub fn show_goal(ui: &Ui, stage: &mut Stage, card: Rect, challenge: &Challenge, won: u8) {
    stage.plate(card, theme::CARD);
    let mut space = Row(card.shrink(8.0));
    theme::paragraph(ui, space.top(56.0), &prompt(challenge), 22.0, theme::TEXT);
    let stars = lines(challenge);
    let line_height = (space.0.height() / stars.iter().map(Vec::len).sum::<usize>().max(1) as f32).min(44.0);
    let mut top = space.0.top();
    for (place, rules) in stars.iter().enumerate() {
        let rect = space.0.with_min_y(top).with_max_y(top + line_height * rules.len() as f32);
        ui.painter().hline(rect.x_range(), top, (1.5, theme::RAISED));
        star(ui, rect.left_center() + vec2(17.0, 0.0), 28.0, place < usize::from(won));
        for (sign, words) in rules {
            let mut line = Row(rect.with_min_x(rect.left() + 38.0).with_min_y(top).with_max_y(top + line_height));
            theme::sign(ui, line.left(24.0).center(), sign, line_height.min(26.0), theme::SKY);
            theme::heading(ui, line.0, words, line_height.min(20.0));
            top += line_height;
        }
    }
}

pub fn goal_height(challenge: &Challenge) -> f32 {
    (82.0 + 36.0 * lines(challenge).iter().map(Vec::len).sum::<usize>() as f32).min(250.0)
}

/// For each star, a sign and a few words for each of its rules.
fn lines(challenge: &Challenge) -> Vec<Vec<(&'static str, String)>> {
    let mut lines: Vec<Vec<_>> =
        challenge.goal.stars.iter().map(|rules| rules.iter().map(rule_face).collect()).collect();
    if let Some(last) = lines.last_mut().filter(|_| challenge.goal.last_star_from_every_start) {
        last.push((icon::BRAIN, word("rule-every-start")));
    }
    lines
}

fn rule_face(rule: &Rule) -> (&'static str, String) {
    let count = |id, value: f32| word_with(id, "count", value);
    match (&rule.of, rule.at_least, rule.at_most) {
        (Measure::Bumps, None, Some(most)) => (icon::SHIELD_CHECK, count("rule-bumps", most)),
        (Measure::Time(_), None, Some(most)) => (icon::TIMER, count("rule-time", most)),
        (Measure::Stay(_), Some(least), None) => (icon::HAND_PALM, count("rule-stay", least)),
        (Measure::Laps(_), Some(least), None) => (icon::ARROW_CLOCKWISE, count("rule-laps", least)),
        (Measure::Route(zones), Some(1.0), None) if zones.len() == 1 => (icon::FLAG_PENNANT, word("rule-reach")),
        (Measure::Route(_), Some(least), None) => (icon::FLAG_PENNANT, count("rule-route", least)),
        (Measure::Visits(_), Some(least), None) => (icon::COINS, count("rule-visits", least)),
        (Measure::Visits(_) | Measure::Entries(_) | Measure::Inside(_), None, Some(0.0)) => {
            (icon::FIRE, word("rule-keep-out"))
        }
        // The rest are shown as their designer wrote them.
        (measure, least, most) => {
            let name: String = format!("{measure:?}").chars().take_while(char::is_ascii_alphabetic).collect();
            let bound =
                |sign: &str, bound: Option<f32>| bound.map(|bound| format!(" {sign} {bound}")).unwrap_or_default();
            (icon::TARGET, name + &bound("≥", least) + &bound("≤", most))
        }
    }
}

/// A shipped challenge's name in the player's language, or else its own.
pub fn title(challenge: &Challenge) -> String {
    challenge.shipped.as_ref().map_or_else(|| challenge.goal.name.clone(), |name| word(&format!("challenge-{name}")))
}

fn prompt(challenge: &Challenge) -> String {
    let own = || {
        Some(challenge.arena.challenge.clone()).filter(|prompt| !prompt.is_empty()).unwrap_or_else(|| title(challenge))
    };
    challenge.shipped.as_ref().map_or_else(own, |name| word(&format!("challenge-{name}-prompt")))
}

pub fn sign_of(challenge: &Challenge) -> &'static str {
    match challenge.goal.icon {
        Icon::Star => icon::STAR,
        Icon::Flag => icon::FLAG_PENNANT,
        Icon::Lamp => icon::LIGHTBULB,
        Icon::Coin => icon::COINS,
        Icon::Laps => icon::FLAG_CHECKERED,
        Icon::Garage => icon::GARAGE,
        Icon::Fire => icon::FIRE,
        Icon::Door => icon::DOOR_OPEN,
        Icon::Egg => icon::EGG,
        Icon::Cone => icon::TRAFFIC_CONE,
        Icon::Maze => icon::PATH,
        Icon::Brain => icon::BRAIN,
    }
}
