//! Every kind of RON file: changed for as long as it still loads, and then used.

use std::{
    fs,
    io::{Read, Write},
    sync::Arc,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use hatchbot::{
    arena::Arena,
    breed::{Game, Progress, Settings},
    evolve::Population,
    files::{Document, FileError, Kind, Source},
    lab::Lab,
    random::Random,
    robot::{Body, Robot},
    table::Table,
    task::{Challenge, Goal},
};

use super::{
    Case,
    mutate::{self, pick},
    seeds,
    structure::mutated,
    uses,
};
use crate::sharing::saved;

const NAME: &str = "file.ron";
const MOST_CHANGES: usize = 20;

pub fn case(case: &mut Case) {
    let players = &pick(&seeds::BODIES, &mut case.random);
    let arena = |source: &Source| Arena::inspect(source, players.radius).arena;
    let goal = |source: &Source| {
        let body = Goal::body_in(source, players);
        Goal::warnings(source, &body);
        Ok((Goal::parse_for(source, &body, None)?, body))
    };
    let challenge = |source: &Source| Challenge::parse_for(source, players);
    match case.random.below(13) {
        0 => drift(case, Kind::Arena, arena, |arena, random| uses::arena(arena, players, random)),
        1 => mat(case, players),
        2 => drift(case, Kind::Body, Body::parse_and_embed, uses::body),
        3 => drift(case, Kind::Experiment, Lab::parse, uses::lab),
        4 | 5 => drift(case, Kind::Game, Game::parse, uses::game),
        6 => drift(case, Kind::Goal, goal, |((goal, arena), body), random| uses::goal(&goal, arena, &body, random)),
        7 => drift(case, Kind::Goal, challenge, |challenge, random| uses::challenge(challenge, players, random)),
        8 => drift(case, Kind::Population, Population::parse, uses::population),
        9 => drift(case, Kind::Robot, Robot::parse, uses::robot),
        10 => drift(case, Kind::Table, Table::parse, uses::table),
        11 => drift(case, Kind::Settings, Settings::parse, uses::settings),
        _ => drift(case, Kind::Progress, Progress::parse, |progress, _| uses::assert_reads_back(&progress)),
    }
}

/// A change that is refused is dropped, so that the extremes which are allowed come together in one file.
fn drift<T>(
    case: &mut Case,
    kind: Kind,
    read: impl Fn(&Source) -> Result<T, FileError>,
    try_out: impl FnOnce(T, &mut Random),
) {
    let seeds = seeds::of(kind);
    let (mut text, mut loaded) = (pick(&seeds, &mut case.random).to_string(), None);
    for _ in 0..=case.random.below(MOST_CHANGES) {
        let mut next = text.clone();
        // Several at once, for the reader that goes on past a mistake.
        for _ in 0..pick(&[1, 1, 1, 1, 2, 6], &mut case.random) {
            next = mutated(&next, pick(&seeds, &mut case.random), &mut case.random);
        }
        // The saved files name each other.
        let source = || Source::decode(saved(NAME).display().to_string(), next.as_bytes());
        if let Some(value) = case.offer(NAME, next.as_bytes(), |_| read(&source()?)) {
            (text, loaded) = (next, Some(value));
        }
    }
    if let Some(value) = loaded {
        case.keep(NAME, text.as_bytes());
        try_out(value, &mut case.random);
    }
}

fn mat(case: &mut Case, body: &Arc<Body>) {
    let random = &mut case.random;
    let kind = pick(&["grey", "palette", "deep", "interlaced", "transparent", "palette-transparent"], random);
    let png = fs::read(format!("{}/tests/mats/{kind}.png", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let place = mutated("at: (600, 400), size: (900, 600), png_of: 0", "", random);
    let png = BASE64_STANDARD.encode(with_a_chunk_changed(&png, random));
    let text = format!("Arena(size: (1200, 800), mat: Mat({place}, png: \"{png}\"))");
    if let Some(arena) = case.offer(NAME, text.as_bytes(), |path| Arena::open(path, body.radius)) {
        uses::arena(arena, body, &mut case.random);
    }
}

/// Its checksums are right, and its pixels are changed inside their compression.
fn with_a_chunk_changed(png: &[u8], random: &mut Random) -> Vec<u8> {
    let (signature, mut rest) = png.split_at(8);
    let (mut changed, wanted) = (signature.to_vec(), pick(&[b"IHDR", b"PLTE", b"tRNS", b"IDAT"], random));
    while let Some((length, chunk)) = rest.split_first_chunk() {
        let (kind, data) = chunk.split_at(4);
        let mut data = data[..u32::from_be_bytes(*length) as usize].to_vec();
        rest = &chunk[data.len() + 8..];
        if kind == wanted && kind == b"IDAT" {
            let (mut pixels, mut packer) = (Vec::new(), ZlibEncoder::new(Vec::new(), Compression::fast()));
            ZlibDecoder::new(&data[..]).read_to_end(&mut pixels).unwrap();
            mutate::bytes(&mut pixels, random);
            packer.write_all(&pixels).unwrap();
            data = packer.finish().unwrap();
        } else if kind == wanted {
            mutate::bytes(&mut data, random);
        }
        let sum = crc32fast::hash(&[kind, &data].concat());
        changed.extend([&(data.len() as u32).to_be_bytes(), kind, &data, &sum.to_be_bytes()].concat());
    }
    changed
}
