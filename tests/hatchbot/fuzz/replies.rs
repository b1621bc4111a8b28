//! What bricks say. A stand-in's side of an upload is recorded, changed inside its framing, and played to a new upload.

use std::time::Duration;

use hatchbot::{
    brick::{
        Brick, Tuning, fit, hub_plugs,
        send::{
            Failure, Parcel, Stage, Upload,
            frames::{Unpacker, pack},
            rcx,
        },
        survey::{Survey, Topic},
    },
    random::Random,
    table::{
        Table,
        import::{self, Options},
    },
};
use itertools::Itertools;

use super::{
    Case, imports,
    mutate::{self, pick},
    seeds::BODIES,
    structure::mutated,
};
use crate::sending::stand_in::{Manner, Model};

const TICK: Duration = Duration::from_millis(10);
/// More than any upload waits, even for a program's next line.
const SILENCE_S: u64 = 200;
const CTRL_C: u8 = 3;

pub fn case(case: &mut Case) {
    let random = &mut case.random;
    let brick = pick(&[Brick::Spike, Brick::Inventor, Brick::Ev3, Brick::Nxt, Brick::Rcx], random);
    let bodies = BODIES.iter().filter(|body| fit(body, brick).is_ok()).collect_vec();
    let surveys = Survey::all(pick(&bodies, random), brick, &Tuning::default(), None).unwrap();
    let survey = &surveys[random.below(surveys.len())];
    if survey.is_logged() && random.chance(0.3) { console(case, survey) } else { upload(case, survey) }
}

/// What a survey's program prints.
fn log(survey: &Survey, random: &mut Random) -> Vec<String> {
    let (until, blank) = (survey.listening().until, survey.blank_csv());
    let (tag, rows) = (until.split(' ').next().unwrap(), blank.lines().skip(1).collect_vec());
    let report = |number: usize| match &survey.topic {
        Topic::Motors(pairs) => {
            format!("{tag} {number} {} ;", pairs[number % pairs.len()].map(|command| 400.0 * command).iter().join(" "))
        }
        _ if random.chance(0.01) => format!("{tag} {number} None ;"),
        _ => format!("{tag} {number} {} ;", random.below(100)),
    };
    [format!("{tag} place 1 ;")].into_iter().chain((0..3 * rows.len()).map(report)).chain([until.clone()]).collect()
}

fn console(case: &mut Case, survey: &Survey) {
    let mut lines = log(survey, &mut case.random);
    for _ in 0..=case.random.below(3) {
        let place = case.random.below(lines.len());
        match lines.get_mut(place).filter(|_| case.random.chance(0.8)) {
            Some(line) => *line = mutated(line, line, &mut case.random),
            None => mutate::list(&mut lines, &mut case.random),
        }
    }
    let text = lines.join("\n");
    if let Some(table) = case.offer("console.txt", text.as_bytes(), |_| table_of(survey, &text)) {
        imports::try_out(table, &mut case.random);
    }
}

fn table_of(survey: &Survey, console: &str) -> Result<Table, String> {
    survey.place_asked_for(console);
    let csv = survey.filled_csv(console).ok_or("no log")?.map_err(|unfinished| unfinished.to_string())?;
    assert!(!survey.is_blank(&csv));
    let imported = import::parse("log.csv", csv.as_bytes(), &Options { fill_gaps: true, ..Options::default() });
    imported.map(|imported| imported.table).map_err(|refusal| refusal.to_string())
}

fn upload(case: &mut Case, survey: &Survey) {
    let (random, brick) = (&mut case.random, survey.brick);
    let (programs, plugs) = (vec![(brick, vec![7; 1 + random.below(1200)])], hub_plugs(&survey.body));
    let parcel = Parcel { name: "jeep".to_owned(), slot: 5, programs, plugs, start: true };
    let listening = random.chance(0.3).then(|| survey.listening());
    let begin = || Upload::listening(parcel.clone(), listening.clone());

    let manners = [Manner::Willing, Manner::Full, Manner::Refuses, Manner::Pybricks, Manner::Prompt];
    let manners = &manners[..if brick == Brick::Spike { 5 } else { 3 }];
    let mut model = Model::new(brick, manners.get(random.below(20)).copied().unwrap_or(Manner::Plain), random.bits());
    model.state.plugs.clone_from(&parcel.plugs);
    let mut ticks = record(begin(), &mut model, log(survey, random));
    for _ in 0..pick(&[1, 1, 2, 4, 20], random) {
        let spoken = ticks.iter().positions(|said| !said.is_empty()).collect_vec();
        match spoken.get(random.below(spoken.len())).filter(|_| ticks.len() < 20_000) {
            Some(_) if random.chance(0.1) => mutate::list(&mut ticks, random),
            Some(tick) if random.chance(0.2) => mutate::bytes(&mut ticks[*tick], random),
            Some(tick) => ticks[*tick] = reframed(brick, &ticks[*tick], random),
            None => {}
        }
    }
    let text = ticks.iter().map(|said| said.escape_ascii()).join("\n");
    case.offer(&format!("{}-replies.txt", brick.name()), text.as_bytes(), |_| play(begin(), &ticks, survey));
}

/// What the brick says in each tick.
fn record(mut upload: Upload, model: &mut Model, mut log: Vec<String>) -> Vec<Vec<u8>> {
    let mut ticks = Vec::new();
    for tick in 0..3000 {
        if upload.progress().stage == Stage::Done {
            model.state.to_print.extend(log.drain(..));
        }
        ticks.push(model.speak());
        if upload.advance(TICK * tick, &ticks[tick as usize]).is_some() {
            break;
        }
        std::iter::from_fn(|| upload.next_write()).for_each(|bytes| model.hear(&bytes));
    }
    ticks
}

/// With one message changed, and its framing, length and checksum right again.
fn reframed(brick: Brick, said: &[u8], random: &mut Random) -> Vec<u8> {
    let mut changed = |mut message: Vec<u8>| {
        mutate::bytes(&mut message, random);
        message
    };
    match brick {
        Brick::Spike => {
            let mut frames = Unpacker::default();
            let mut messages = said.iter().filter_map(|byte| frames.hear(*byte)).collect_vec();
            let last = changed(messages.pop().unwrap_or_default());
            messages.iter().chain([&last]).flat_map(|message| pack(message)).collect()
        }
        Brick::Ev3 | Brick::Nxt => {
            let message = changed(said.iter().skip(2).copied().collect());
            [&(message.len() as u16).to_le_bytes(), &message[..]].concat()
        }
        Brick::Rcx => {
            let header = &rcx::packet(&[])[..3];
            let (echo, reply) = said.split_at(said.windows(3).rposition(|three| three == header).unwrap_or(0));
            let mut message = reply.iter().skip(3).step_by(2).copied().collect_vec();
            message.pop();
            [echo, &rcx::packet(&changed(message))].concat()
        }
        _ => {
            let lines = String::from_utf8_lossy(said);
            mutated(&lines, &lines, random).into()
        }
    }
}

fn play(mut upload: Upload, ticks: &[Vec<u8>], survey: &Survey) -> Result<(), Failure> {
    let spoken = (0..).map(|tick| TICK * tick).zip(ticks.iter().map(Vec::as_slice));
    let silent = (0..SILENCE_S).map(|seconds| (TICK * ticks.len() as u32 + Duration::from_secs(seconds), &[][..]));
    let outcome = spoken.chain(silent).find_map(|(now, said)| {
        let outcome = upload.advance(now, said);
        assert!((0.0..=1.0).contains(&upload.progress().share));
        while let Some(bytes) = upload.next_write() {
            assert!(!(survey.brick.is_lego_hub() && bytes.contains(&CTRL_C)), "the hub was dropped into Python");
        }
        outcome
    });
    table_of(survey, &String::from_utf8_lossy(&upload.take_printed())).ok();
    outcome.expect("the upload never ended").map(drop)
}
