//! Changes to bytes, numbers and lists, which need no knowledge of a format.

use hatchbot::random::Random;

/// The ends of the files' ranges and of the number types, and what lies just past them.
const EXTREMES: &str = "0 -0 1 -1 0.5 0.005 0.001 0.01 0.1 1e-6 1e-30 1e-45 5 10 25 26 32 33 50 60 64 100 180 -180 255 \
    256 360 -360 600 1000 1023 2000 3600 10000 -10000 12000 50000 -50000 65535 100000 1000000 -1e6 1e9 -1e9 3e38 1e308 \
    4294967295 18446744073709551615 NaN inf -inf";
const SCRAPS: [&str; 32] = [
    ",", "(", ")", "[", "]", "{", "}", ":", ";", "\"", "\\", "'", "#", "#!", "//", "/*", ".", "-", " ", "\t", "\n",
    "\r", "é", "“", "−", "\u{a0}", "\u{301}", "\u{feff}", "車", "🤖", "%", "e",
];

pub fn pick<T: Clone>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())].clone()
}

/// Empties, cuts, doubles or reorders it.
pub fn list<T: Clone>(items: &mut Vec<T>, random: &mut Random) {
    let [a, b] = [random.below(items.len()), random.below(items.len())];
    let Some(item) = items.get(a).cloned() else { return };
    match random.below(8) {
        0 => items.clear(),
        1 => items.truncate(a + 1),
        2 => items.extend_from_within(..),
        3 => items.extend(vec![item; random.below(70)]),
        4 => items.insert(b, item),
        5 => items.swap(a, b),
        _ => drop(items.remove(a)),
    }
}

pub fn bytes(bytes: &mut Vec<u8>, random: &mut Random) {
    let from = random.below(bytes.len());
    let to = bytes.len().min(from + pick(&[0, 1, 1, 1, 2, 4, 30], random));
    let new = match random.below(9) {
        0 => return bytes.truncate(from),
        1 => bytes[from..to].repeat(pick(&[0, 0, 2, 3000], random)),
        2 | 3 => bytes[from..to].iter().map(|byte| byte ^ (1 << random.below(8))).collect(),
        4 | 5 => vec![pick(&[0, 1, 2, 4, 8, 9, 0x7F, 0x80, 0xFF], random); to - from],
        _ => pick(&SCRAPS, random).repeat(pick(&[1, 1, 1, 1, 2, 300], random)).into(),
    };
    bytes.splice(from..to, new);
}

pub fn letters(text: &str, random: &mut Random) -> String {
    let mut changed = text.as_bytes().to_vec();
    bytes(&mut changed, random);
    String::from_utf8_lossy(&changed).into_owned()
}

/// One change, which can be made to many numbers alike.
pub fn number(random: &mut Random) -> Box<dyn Fn(&str) -> String> {
    let fixed = match random.below(6) {
        0 => random.below(10).to_string(),
        1..4 => pick(&Vec::from_iter(EXTREMES.split(' ')), random).to_string(),
        _ => {
            let changes = [(-1.0, 0.0), (1e-9, 0.0), (0.1, 0.0), (2.0, 0.0), (30.0, 0.0), (1.0, 1.0), (1.0, -1.0)];
            let (times, plus) = pick(&changes, random);
            return Box::new(move |old| (old.parse().unwrap_or(0.0_f64) * times + plus).to_string());
        }
    };
    Box::new(move |_| fixed.clone())
}
