//! A folder in which nothing is saved twice.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    path::PathBuf,
};

use super::{FileError, disk, save_new_as, source::peek_bytes};

/// It reads only files of the right size, and each of those once, however many are saved.
pub struct Store {
    folder: PathBuf,
    unread_by_size: BTreeMap<u64, Vec<PathBuf>>,
    /// By their endings and contents.
    known: BTreeMap<(String, Vec<u8>), PathBuf>,
}

impl Store {
    pub fn of(folder: PathBuf) -> Self {
        let mut unread_by_size = BTreeMap::<_, Vec<_>>::new();
        for path in disk::files_in(&folder, 1) {
            disk::stamp(&path)
                .into_iter()
                .for_each(|(_, size)| unread_by_size.entry(size).or_default().push(path.clone()));
        }
        Self { folder, unread_by_size, known: BTreeMap::new() }
    }

    /// As [`save_new_as`], unless a file holds just that already.
    pub fn save(&mut self, name: &str, ending: &str, contents: &[u8]) -> Result<PathBuf, FileError> {
        let size = contents.len() as u64;
        for path in self.unread_by_size.remove(&size).unwrap_or_default() {
            if let (Some(ending), Ok(contents)) = (path.extension(), peek_bytes(&path, size)) {
                self.known.entry((ending.to_string_lossy().to_lowercase(), contents)).or_insert(path);
            }
        }
        Ok(match self.known.entry((ending.to_lowercase(), contents.to_vec())) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(save_new_as(&self.folder, name, ending, contents)?).clone(),
        })
    }
}
