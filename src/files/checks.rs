//! Collects what is wrong with a value that parsed, and where in it.

use std::{fmt::Display, ops::RangeInclusive};

use super::{
    Problem, Source,
    locate::{Locator, Step},
};

/// More than a screenful helps nobody.
pub(super) const MOST_PROBLEMS: usize = 30;
pub const LONGEST_NAME: usize = 200;
/// Comparing two names costs the product of their lengths.
const LETTERS_COMPARED: usize = 40;

#[derive(Default)]
pub struct Checks {
    place: Vec<Step>,
    pub(super) problems: Vec<Finding>,
    pub(super) warnings: Vec<Finding>,
}

/// A place in a value, and what is said of it.
pub(super) type Finding = (Vec<Step>, String);

impl Checks {
    /// Whether some checks pass, whatever others have found.
    pub fn pass(check: impl FnOnce(&mut Self)) -> bool {
        let mut checks = Self::default();
        check(&mut checks);
        checks.passed()
    }

    /// The problems and warnings of a value that no file holds. `written` is asked for its text if there are any.
    pub fn findings(check: impl FnOnce(&mut Self), written: impl FnOnce() -> Source) -> Vec<Problem> {
        let mut checks = Self::default();
        check(&mut checks);
        if checks.passed() && checks.warnings.is_empty() {
            return Vec::new();
        }
        let source = written();
        let mut locator = Locator::of(&source.text);
        let mut located = |(place, message): Finding| (locator.locate(&place), message);
        let errors = checks.problems.into_iter().map(&mut located);
        let mut found: Vec<Problem> = errors.map(|(span, text)| Problem::error(&source, span, text)).collect();
        found
            .extend(checks.warnings.into_iter().map(located).map(|(span, text)| Problem::warning(&source, span, text)));
        found
    }

    /// Checks that lean on earlier ones run only while this holds.
    pub fn passed(&self) -> bool {
        self.problems.is_empty()
    }

    pub fn fail(&mut self, message: impl Into<String>) {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push((self.place.clone(), message.into()));
        }
    }

    /// For what may be a slip, but can be used.
    pub fn warn(&mut self, message: impl Into<String>) {
        if self.warnings.len() < MOST_PROBLEMS {
            self.warnings.push((self.place.clone(), message.into()));
        }
    }

    pub fn fail_at(&mut self, field: &str, message: impl Into<String>) {
        self.within(field, |checks| checks.fail(message));
    }

    pub fn within(&mut self, field: &str, check: impl FnOnce(&mut Self)) {
        self.descend(Step::Field(field.to_owned()), check);
    }

    pub fn item(&mut self, index: usize, check: impl FnOnce(&mut Self)) {
        self.descend(Step::Item(index), check);
    }

    /// It stops when there is no room to tell of more problems.
    pub fn each<T>(&mut self, field: &str, items: &[T], mut check: impl FnMut(&mut Self, &T)) {
        self.within(field, |checks| {
            for (index, item) in items.iter().enumerate() {
                if checks.problems.len() == MOST_PROBLEMS {
                    break;
                }
                checks.item(index, |checks| check(checks, item));
            }
        });
    }

    /// `NaN` is in no range.
    pub fn range<T: PartialOrd + Display>(&mut self, field: &str, value: T, range: RangeInclusive<T>, unit: &str) {
        if !range.contains(&value) {
            self.within(field, |checks| checks.number(field, value, range, unit));
        }
    }

    /// As [`Self::range`], for the value at the present place.
    pub fn number<T: PartialOrd + Display>(&mut self, name: &str, value: T, range: RangeInclusive<T>, unit: &str) {
        if !range.contains(&value) {
            let limits = format!("{} to {} {unit}", range.start(), range.end());
            self.fail(format!("`{name}` must be from {}, but is {value}", limits.trim_end()));
        }
    }

    pub fn count(&mut self, field: &str, count: usize, range: RangeInclusive<usize>) {
        if !range.contains(&count) {
            let (fewest, most) = range.into_inner();
            self.fail_at(field, format!("`{field}` must hold from {fewest} to {most} items, but holds {count}"));
        }
    }

    pub fn name(&mut self, field: &str, name: &str) {
        if name.chars().count() > LONGEST_NAME {
            self.fail_at(field, format!("`{field}` is longer than the limit of {LONGEST_NAME} letters"));
        }
    }

    fn descend(&mut self, step: Step, check: impl FnOnce(&mut Self)) {
        self.place.push(step);
        check(self);
        self.place.pop();
    }
}

/// The end of a message about an unknown name: the nearest right one, or all of them.
pub fn suggest<'a>(found: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    match nearest(found, &names) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if names.is_empty() => "there are none to choose from".to_owned(),
        None => format!("use one of `{}`", names.join("`, `")),
    }
}

/// The name that is most like the one found, if any is much like it.
pub(super) fn nearest<'a>(found: &str, names: &[&'a str]) -> Option<&'a str> {
    let short = |name: &str| name.chars().take(LETTERS_COMPARED).collect::<String>().to_lowercase();
    let found = short(found);
    let rated = names.iter().map(|name| (strsim::normalized_damerau_levenshtein(&found, &short(name)), *name));
    rated.filter(|(likeness, _)| *likeness >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}
