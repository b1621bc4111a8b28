//! Numbers as spreadsheets write them, in any country.

use super::{Decimal, finite, quote};

/// Besides the mark that is not the decimal one.
const GROUP_MARKS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// What is known of a file's decimal mark.
pub struct Marks {
    stated: Option<Decimal>,
    /// The one mark that the file's other numbers show to be decimal.
    shown: Option<Decimal>,
}

impl Marks {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>, delimiter: u8, stated: Option<Decimal>) -> Self {
        let (mut has_point, mut has_comma) = (false, false);
        for digits in cells.map(|cell| split(cell).0) {
            if let [Some(_), None] | [None, Some(_)] = [Decimal::Point, Decimal::Comma].map(|mark| read(digits, mark)) {
                *(if read(digits, Decimal::Point).is_some() { &mut has_point } else { &mut has_comma }) = true;
            }
        }
        let shown = match (has_point, has_comma) {
            (true, false) => Some(Decimal::Point),
            (false, true) => Some(Decimal::Comma),
            // A spreadsheet that writes decimal commas does not part its cells with commas.
            (false, false) if delimiter == b',' => Some(Decimal::Point),
            _ => None,
        };
        Self { stated, shown }
    }

    /// The number, and the unit that follows it.
    pub fn read<'a>(&self, cell: &'a str) -> Result<(f64, &'a str), String> {
        let (digits, unit) = split(cell);
        let number = match (self.stated, read(digits, Decimal::Point), read(digits, Decimal::Comma)) {
            (Some(mark), ..) => read(digits, mark),
            (None, Some(by_point), Some(by_comma)) if by_point != by_comma => match self.shown {
                Some(mark) if digits.contains(mark.sign()) => read(digits, mark),
                _ => {
                    return Err(format!(
                        "{} is {by_point} with `--decimal point`, and {by_comma} with `--decimal comma`; say which",
                        quote(cell)
                    ));
                }
            },
            (None, by_point, by_comma) => by_point.or(by_comma),
        };
        number.map(|number| (number, unit)).ok_or_else(|| format!("{} is not a number", quote(cell)))
    }
}

impl Decimal {
    fn sign(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }
}

/// With ASCII digits, and its minus in front, where an accountant has brackets or a minus behind.
pub fn plain(cell: &str) -> String {
    let narrow = |letter: char| match letter {
        '−' | '–' => '-',
        '！'..='～' => char::from_u32(u32::from(letter) - u32::from('！') + u32::from('!')).unwrap_or(letter),
        _ => letter,
    };
    // A spreadsheet puts an apostrophe before a number that it holds as text.
    let cell: String = cell.trim_start_matches('\'').chars().map(narrow).collect();
    let owed = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or(cell.strip_suffix('-'));
    owed.filter(|rest| starts_as_number(rest)).map(|rest| format!("-{rest}")).unwrap_or(cell)
}

pub fn starts_as_number(cell: &str) -> bool {
    cell.trim_start_matches(['-', '+', '.', ',']).starts_with(|letter: char| letter.is_ascii_digit())
}

/// After the last digit.
fn split(cell: &str) -> (&str, &str) {
    cell.split_at(cell.rfind(|letter: char| letter.is_ascii_digit()).map_or(0, |last| last + 1))
}

fn read(digits: &str, mark: Decimal) -> Option<f64> {
    let (whole, fraction) = digits.split_once(mark.sign()).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split(|letter| GROUP_MARKS.contains(&letter) || ".,".contains(letter)).collect();
    let first = groups[0].trim_start_matches(['-', '+']);
    let is_group = |group: &&str| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit());
    let is_grouped = (1..=3).contains(&first.len()) && !first.starts_with('0') && groups[1..].iter().all(is_group);
    let point = if fraction.is_empty() { "" } else { "." };
    finite(&format!("{}{point}{fraction}", groups.concat())).ok().filter(|_| groups.len() == 1 || is_grouped)
}
