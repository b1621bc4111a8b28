//! A link that holds its files in its fragment, which no server ever sees: RON, in gzip, in Base64.

use std::{
    io::{Read, Write},
    sync::Arc,
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use crate::{
    arena::Arena,
    files::{Cause, Checks, Document, FileError, Source, Version},
    robot::{Body, Robot},
};

/// What messages call it.
const NAME: &str = "the link";
const START: &str = "hatch=";
/// A robot with its arena takes about 2,000.
const MOST_LETTERS: usize = 500_000;
const MOST_BYTES_UNPACKED: u64 = 8 << 20;
const MOST_ARENAS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Robot(Robot, Arc<Arena>),
    Class(Class),
}

/// What a teacher sets for every pupil.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub seed: Option<u64>,
    /// A code such as `da`.
    pub language: String,
    pub body: Arc<Body>,
    pub arenas: Vec<Arc<Arena>>,
    /// Whether they take the place of the shipped ones.
    pub only_these: bool,
}

/// Each file stands in it as text, and is checked as any other of its kind is. None may name a file to be read.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Link", deny_unknown_fields)]
struct LinkFile {
    version: Version<1>,
    holds: Holds,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum Holds {
    Robot {
        robot: String,
        arena: String,
    },
    Class {
        seed: Option<u64>,
        language: String,
        body: BodyText,
        arenas: Vec<String>,
        #[serde(default)]
        only_these: bool,
    },
}

#[derive(Serialize, Deserialize)]
enum BodyText {
    Shipped(String),
    Own(String),
}

impl Document for LinkFile {
    fn check(&self, checks: &mut Checks) {
        if let Holds::Class { language, arenas, .. } = &self.holds {
            checks.name("language", language);
            checks.count("arenas", arenas.len(), 0..=MOST_ARENAS);
        }
    }
}

impl Link {
    /// Whether a whole address, or a fragment with its `#`, is meant as one.
    pub fn is_in(address: &str) -> bool {
        address.contains(&format!("#{START}"))
    }

    /// Without its `#`.
    pub fn fragment(&self) -> Result<String, FileError> {
        let text = LinkFile { version: Version, holds: self.texts() }.to_ron();
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        let packed = packer.write_all(text.as_bytes()).and_then(|()| packer.finish());
        let letters = URL_SAFE_NO_PAD.encode(packed.expect("writing to memory cannot fail"));
        let has_many_arenas = matches!(self, Self::Class(class) if class.arenas.len() > MOST_ARENAS);
        if letters.len() > MOST_LETTERS || text.len() as u64 > MOST_BYTES_UNPACKED || has_many_arenas {
            return Err(refused("would be too long; leave out arenas with large pictures, or hand them out as files"));
        }
        Ok(format!("{START}{letters}"))
    }

    pub fn parse(address: &str) -> Result<Self, FileError> {
        let damaged = || refused("is damaged or cut short; ask for it again, and copy all of it");
        let (_, letters) = address.split_once(&format!("#{START}")).ok_or_else(damaged)?;
        if letters.len() > MOST_LETTERS {
            return Err(refused(&format!("is longer than the limit of {MOST_LETTERS} letters")));
        }
        // Mail programs take the full stop or the bracket after a link to be part of it.
        let letters = letters.trim().trim_end_matches(['.', ',', ')', '>']);
        let (packed, mut bytes) = (URL_SAFE_NO_PAD.decode(letters).map_err(|_| damaged())?, Vec::new());
        GzDecoder::new(&packed[..]).take(MOST_BYTES_UNPACKED + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
        if bytes.len() as u64 > MOST_BYTES_UNPACKED {
            return Err(FileError::too_large(NAME, MOST_BYTES_UNPACKED));
        }
        Self::of(LinkFile::parse(&Source::decode(NAME.to_owned(), &bytes)?)?.holds)
    }

    fn texts(&self) -> Holds {
        match self {
            Self::Robot(robot, arena) => Holds::Robot { robot: robot.to_ron(), arena: arena.to_ron() },
            Self::Class(class @ Class { seed, language, body, arenas, only_these }) => Holds::Class {
                seed: *seed,
                only_these: *only_these,
                language: language.clone(),
                body: match class.has_shipped_body() {
                    true => BodyText::Shipped(body.name.clone()),
                    false => BodyText::Own(body.to_ron()),
                },
                arenas: arenas.iter().map(|arena| arena.to_ron()).collect(),
            },
        }
    }

    fn of(holds: Holds) -> Result<Self, FileError> {
        let source = |what: &str, text: String| Source::new(format!("{NAME}'s {what}"), text);
        let arena_for = |body: &Body, text| Arena::parse_alone(&source("arena", text), body.radius).map(Arc::new);
        Ok(match holds {
            Holds::Robot { robot, arena } => {
                let robot = Robot::parse_alone(&source("robot", robot))?;
                let arena = arena_for(&robot.body, arena)?;
                Self::Robot(robot, arena)
            }
            Holds::Class { seed, language, body, arenas, only_these } => {
                let body = match body {
                    BodyText::Shipped(name) => Body::shipped(&name)?,
                    BodyText::Own(text) => Arc::new(Body::parse(&source("body", text))?),
                };
                let arenas = arenas.into_iter().map(|text| arena_for(&body, text)).collect::<Result<_, _>>()?;
                Self::Class(Class { seed, language, body, arenas, only_these })
            }
        })
    }
}

impl Class {
    pub fn has_shipped_body(&self) -> bool {
        Body::shipped(&self.body.name).is_ok_and(|shipped| shipped == self.body)
    }
}

fn refused(message: &str) -> FileError {
    FileError::whole(NAME, Cause::Damaged, message)
}
