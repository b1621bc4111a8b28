//! A real disk of two megabytes, which can be filled or made read-only even for the superuser.

use std::{env, fs, process::Command};

use crate::common::*;

const IS_INSIDE: &str = "HATCHBOT_HAS_OWN_MOUNTS";

/// It is mounted at the desk's `disk`.
pub struct SmallDisk {
    pub desk: Desk,
}

impl SmallDisk {
    /// Only a process with mounts of its own may mount one, so the test is run again in such a process.
    /// `None` once it has passed there.
    pub fn for_this_test() -> Option<Self> {
        if env::var_os(IS_INSIDE).is_none() {
            let mut again = this_test_again(&["unshare", "--map-root-user", "--mount"]);
            let output = again.env(IS_INSIDE, "yes").output().expect("unshare is not installed");
            assert_says(&String::from_utf8_lossy(&[output.stdout, output.stderr].concat()), &[" 1 passed"]);
            return None;
        }
        let disk = Self { desk: Desk::new() };
        fs::create_dir(disk.desk.path("disk")).unwrap();
        disk.run("mount -t tmpfs -o size=2m none");
        Some(disk)
    }

    pub fn fill(&self) {
        fs::write(self.desk.path("disk/filler"), vec![0; 3 << 20]).unwrap_err();
    }

    pub fn make_room(&self) {
        fs::remove_file(self.desk.path("disk/filler")).unwrap();
    }

    /// As `ro` or `rw`.
    pub fn remount(&self, mode: &str) {
        self.run(&format!("mount -o remount,bind,{mode}"));
    }

    fn run(&self, line: &str) {
        let mut words = line.split(' ');
        assert!(
            Command::new(words.next().unwrap()).args(words).arg(self.desk.path("disk")).status().unwrap().success()
        );
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        self.run("umount");
    }
}
