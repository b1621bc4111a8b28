//! All of one player's work as one zip file of the usual files, for computers that forget it overnight.

use std::{
    io::{self, Cursor, Read, Write},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    breed::{Progress, Settings},
    files::{self, Cause, Document, FileError, Home, Kind, Source, Store},
};

const SHELVES: [(&str, fn(&Home) -> PathBuf); 4] =
    [("arenas", Home::arenas), ("bodies", Home::bodies), ("robots", Home::robots), ("games", Home::games)];
/// An arena may name a picture beside it.
const ENDINGS: [&str; 2] = ["ron", "png"];
const SETTINGS: &str = "settings.ron";
const PROGRESS: &str = "progress.ron";
const MOST_FILES: usize = 10_000;
const MOST_BYTES_UNPACKED: u64 = 512 << 20;

pub struct Backpack {
    /// On each shelf the oldest is first, so that the newest game is again the one to carry on.
    files: Vec<Item>,
    pub settings: Option<Settings>,
    pub progress: Option<Progress>,
}

struct Item {
    /// Its place in [`SHELVES`].
    shelf: usize,
    name: PathBuf,
    contents: Vec<u8>,
}

impl Backpack {
    pub const ENDING: &str = "zip";

    pub fn is_at(path: &Path) -> bool {
        files::has_ending(path, &[Self::ENDING])
    }

    /// A zip file of the player's games, robots and stars, and of the computer's arenas, bodies and settings.
    pub fn pack(home: &Home, settings: &Settings, progress: &Progress) -> Result<Vec<u8>, FileError> {
        // Paths and ports mean nothing on another computer, and may hold the user's name.
        let mut settings = Settings { player: 0, in_3d: None, arenas: Vec::new(), ..settings.clone() };
        settings.bricks.values_mut().for_each(|brick| brick.port = None);
        let mut entries: Vec<(String, Vec<u8>)> =
            vec![(SETTINGS.into(), settings.to_ron().into()), (PROGRESS.into(), progress.to_ron().into())];
        for (shelf, folder) in SHELVES {
            for path in files::newest_first(&folder(home), &ENDINGS).iter().rev() {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                entries.push((format!("{shelf}/{name}"), files::read_bytes(path, files::MOST_BYTES)?));
            }
        }
        let zip = || {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            for (name, contents) in entries {
                // The quickest, since the game waits for it.
                zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1)))?;
                zip.write_all(&contents)?;
            }
            io::Result::Ok(zip.finish()?.into_inner())
        };
        zip().map_err(|error| FileError::io(home.folder(), "cannot be packed", &error))
    }

    /// Whatever else the zip file holds is passed over, and so is a folder round it all.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let refused = |message: String| FileError::whole(path.display(), Cause::Damaged, message);
        let damaged = |error: io::Error| refused(format!("is damaged or cut short: {error}"));
        let bytes = files::read_bytes(path, files::MOST_BYTES)?;
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(error.into()))?;
        if zip.len() > MOST_FILES {
            return Err(refused(format!("holds more than the limit of {MOST_FILES} files")));
        }
        if zip.decompressed_size().is_some_and(|size| size > MOST_BYTES_UNPACKED.into()) {
            return Err(FileError::too_large(path.display(), MOST_BYTES_UNPACKED));
        }
        let (mut backpack, mut room) =
            (Self { files: Vec::new(), settings: None, progress: None }, MOST_BYTES_UNPACKED);
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(|error| damaged(error.into()))?;
            let (name, mut contents) = (PathBuf::from(entry.name().replace('\\', "/")), Vec::new());
            // The size that it states may be false.
            let size = entry.take(room + 1).read_to_end(&mut contents).map_err(damaged)?;
            room = room.checked_sub(size as u64).ok_or(FileError::too_large(path.display(), MOST_BYTES_UNPACKED))?;
            backpack.add(&name, contents)?;
        }
        if backpack.files.is_empty() && backpack.progress.is_none() {
            return Err(refused("holds no work from Hatchbot".to_owned()));
        }
        Ok(backpack)
    }

    fn add(&mut self, path: &Path, contents: Vec<u8>) -> Result<(), FileError> {
        let name = Path::new(path.file_name().unwrap_or_default());
        let is_wanted = files::has_ending(name, &ENDINGS) && !name.to_string_lossy().starts_with('.');
        let shelf = SHELVES.iter().position(|(shelf, _)| path.parent().is_some_and(|folder| folder.ends_with(shelf)));
        let source = || Source::decode(path.display().to_string(), &contents);
        match shelf {
            Some(shelf) if is_wanted => self.files.push(Item { shelf, name: name.to_owned(), contents }),
            None if name == SETTINGS => self.settings = Some(Settings::parse(&source()?)?),
            None if name == PROGRESS => self.progress = Some(Progress::parse(&source()?)?),
            _ => {}
        }
        Ok(())
    }

    /// Adds its files to the player's, replacing none and doubling none. Returns the settings to go on with.
    pub fn unpack(&self, home: &Home, own: &Settings) -> Result<Settings, FileError> {
        let packed = self.settings.as_ref().unwrap_or(own);
        // A computer that is set up for a class, or has work on it, such as a teacher's, keeps its own ways.
        let is_in_use = own.class_seed.is_some() || !home.saved_games().is_empty() || !home.kept_robots().is_empty();
        let (kept, other) = if is_in_use { (own, packed) } else { (packed, own) };
        let mut settings =
            Settings { player: own.player, in_3d: own.in_3d, arenas: own.arenas.clone(), ..kept.clone() };
        settings.body = settings.body.or(other.body.clone());
        settings.bricks = packed.bricks.clone().into_iter().chain(own.bricks.clone()).collect();
        let has_packed_body = !is_in_use || own.body.is_none();
        let mut shelves = SHELVES.map(|(_, folder)| Store::of(folder(home)));
        let mut renamed: Vec<[String; 2]> = Vec::new();
        for item @ Item { shelf, name, .. } in self.files.iter().sorted_by_cached_key(|item| item.turn()) {
            let [stem, ending] =
                [name.file_stem(), name.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
            let folder = SHELVES[*shelf].1(home);
            let is_among_arenas = folder == home.arenas();
            let contents = item.contents_naming(if is_among_arenas { &renamed } else { &[] });
            let saved = shelves[*shelf].save(&stem, &ending, &contents)?;
            let saved_as = saved.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if is_among_arenas && *name != saved_as {
                renamed.push([name.to_string_lossy().into_owned(), saved_as.clone()]);
            }
            // Settings know a body by its file's name, which may have been taken.
            if has_packed_body && folder == home.bodies() && packed.body.as_deref() == name.to_str() {
                settings.body = Some(saved_as);
            }
        }
        Ok(settings)
    }
}

impl Item {
    /// What may be named goes first: a challenge may name an arena, and either may name a picture.
    fn turn(&self) -> (bool, bool) {
        let is_picture = files::has_ending(&self.name, &["png"]);
        let is_challenge =
            || Source::decode(String::new(), &self.contents).is_ok_and(|text| Kind::of(&text) == Kind::Goal);
        (!is_picture, !is_picture && SHELVES[self.shelf].0 == "arenas" && is_challenge())
    }

    /// With the new names of the files whose own were taken, each given as its old and its new one.
    fn contents_naming(&self, renamed: &[[String; 2]]) -> Vec<u8> {
        let Ok(text) = str::from_utf8(&self.contents) else { return self.contents.clone() };
        text.split('"')
            .map(|part| renamed.iter().find(|[old, _]| old == part).map_or(part, |[_, new]| new.as_str()))
            .join("\"")
            .into_bytes()
    }
}
