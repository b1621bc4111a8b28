//! What makes a goal unusable.

use std::{collections::BTreeSet, ops::RangeInclusive};

use itertools::Itertools;

use super::{Goal, MOST_STARS, Measure, Rule, Zone};
use crate::{
    arena::Shape,
    files::{Checks, Document, suggest},
    robot::SHIPPED_BODIES,
    sim::TRIAL_SECONDS,
};

const MOST_ITEMS: usize = 64;
const NUMBER: RangeInclusive<f32> = -1e9..=1e9;

impl Document for Goal {
    fn check(&self, checks: &mut Checks) {
        self.check_without_arena(checks);
        if let Some(arena) = &self.own_arena {
            checks.within("own_arena", |checks| arena.check(checks));
        }
    }
}

impl Goal {
    pub(super) fn check_without_arena(&self, checks: &mut Checks) {
        checks.name("name", &self.name);
        checks.range("seconds", self.seconds, TRIAL_SECONDS, "s");
        checks.count("zones", self.zones.len(), 0..=MOST_ITEMS);
        checks.count("score", self.score.len(), usize::from(self.stars.is_empty())..=MOST_ITEMS);
        checks.count("stars", self.stars.len(), 0..=MOST_STARS);
        checks.count("needs", self.needs.len(), 0..=MOST_ITEMS);
        checks.count("pass", self.pass.len(), 0..=MOST_ITEMS);
        if !checks.passed() {
            return;
        }
        if let Some(body) = &self.body {
            SHIPPED_BODIES.check("body", body, checks);
        }
        if self.arena.is_some() && self.own_arena.is_some() {
            checks.fail_at("arena", "give `arena` or `own_arena`, not both");
        }
        let mut names = BTreeSet::new();
        checks.each("zones", &self.zones, |checks, zone| {
            if !names.insert(zone.name().to_owned()) {
                checks.fail_at("name", format!("two zones are called `{}`", zone.name()));
            }
            match *zone {
                Zone::Circle { ref at, radius, .. } => Shape::Circle { at, radius }.check(checks),
                Zone::Box { ref at, size, .. } => Shape::Box { at, size, angle: 0.0 }.check(checks),
                Zone::Floor { within, .. } | Zone::Lamps { within, .. } | Zone::Walls { within, .. } => {
                    // A lamp is a point, so its zone has no size but this.
                    let least = if matches!(zone, Zone::Lamps { .. }) { 10.0 } else { 0.0 };
                    checks.range("within", within, least..=50_000.0, "mm");
                }
            }
        });
        checks.each("score", &self.score, |checks, term| {
            checks.range("weight", term.weight, NUMBER, "");
            checks.range("cap", term.cap.unwrap_or(0.0), if term.of.is_share() { 0.0..=1.0 } else { NUMBER }, "");
            self.check_measure(&term.of, term.after, checks);
        });
        checks.each("pass", &self.pass, |checks, rule| self.check_rule(rule, checks));
        checks.each("stars", &self.stars, |checks, rules| {
            if !(1..=MOST_ITEMS).contains(&rules.len()) {
                return checks.fail(format!("a star has from 1 to {MOST_ITEMS} rules"));
            }
            for (place, rule) in rules.iter().enumerate() {
                checks.item(place, |checks| self.check_rule(rule, checks));
            }
        });
    }

    fn check_rule(&self, rule: &Rule, checks: &mut Checks) {
        let (least, most) = (rule.at_least.unwrap_or(*NUMBER.start()), rule.at_most.unwrap_or(*NUMBER.end()));
        checks.range("at_least", least, NUMBER, "");
        checks.range("at_most", most, NUMBER, "");
        if rule.at_least.or(rule.at_most).is_none() {
            checks.fail("a rule needs `at_least` or `at_most`");
        } else if least > most {
            checks.fail("`at_least` is above `at_most`, so nothing can pass");
        } else if rule.of.is_share() && [rule.at_least, rule.at_most].into_iter().flatten().any(|bound| bound > 1.0) {
            checks.fail("this is a share, from 0 to 1: write 0.75 for 75%");
        } else if matches!(rule.of, Measure::Time(_))
            && rule.at_most.is_some_and(|most| most >= self.seconds - rule.after)
        {
            checks.fail("a robot that never arrives would pass; `at_most` must be less than the trial's length");
        } else if matches!(&rule.of, Measure::Visits(zones) if least > zones.len() as f32) {
            checks.fail("`at_least` is more than the number of zones listed, so nothing can pass");
        } else if matches!(rule.of, Measure::Stay(_)) && least > self.seconds - rule.after {
            checks.fail("`at_least` is more than the trial's length, so nothing can pass");
        }
        self.check_measure(&rule.of, rule.after, checks);
    }

    fn check_measure(&self, measure: &Measure, after: f32, checks: &mut Checks) {
        checks.range("after", after, 0.0..=self.seconds - 0.5, "s");
        match measure {
            Measure::Route(zones) | Measure::Time(zones) if !(1..=MOST_ITEMS).contains(&zones.len()) => {
                checks.fail_at("of", format!("a route has from 1 to {MOST_ITEMS} zones"));
            }
            Measure::Visits(zones) | Measure::Miss(zones)
                if !(1..=MOST_ITEMS).contains(&zones.len()) || !zones.iter().all_unique() =>
            {
                checks.fail_at("of", format!("list from 1 to {MOST_ITEMS} zones, each once"));
            }
            _ => {}
        }
        let names = || self.zones.iter().map(Zone::name);
        for zone in measure.zones().iter().take(MOST_ITEMS).filter(|zone| names().all(|name| name != *zone)) {
            checks.fail_at("of", format!("there is no zone `{zone}`; {}", suggest(zone, names())));
        }
    }
}
