//! The manual's examples work, and its links lead somewhere.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::common::*;

/// These take many seconds, so they are only checked for being understood.
const SLOW: [&str; 6] =
    ["lab phototaxis", "lab pursuit", "lab concentration", "lab placement", "lab noisy.ron", "evolve --task memory"];

fn page(name: &str) -> PathBuf {
    format!("{}/docs/{name}.md", env!("CARGO_MANIFEST_DIR")).into()
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(page("any").parent().unwrap()).unwrap().map(|file| file.unwrap().path());
    files.filter(|path| path.is_file()).chain([page("../README")])
}

fn blocks(page: &Path, language: &str) -> Vec<String> {
    let (text, fence) = (fs::read_to_string(page).unwrap(), format!("```{language}\n"));
    text.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

/// Without its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// With the files that the manual shows and then names.
fn readers_desk() -> Desk {
    let desk = Desk::new();
    desk.write("mat.png", include_bytes!("../../docs/pictures/mat.png"));
    for (file, on, language, place) in [
        ("yard.ron", "arenas", "ron", 0),
        ("errand.ron", "goals", "ron", 0),
        ("pond.ron", "goals", "ron", 1),
        ("noisy.ron", "lab", "ron", 0),
        ("eye.csv", "tables", "csv", 0),
    ] {
        desk.write(file, &blocks(&page(on), language)[place]);
    }
    desk
}

#[test]
fn every_file_in_the_manual_loads() {
    let desk = readers_desk();
    // That page's body needs measured tables, which the tests of tables make for it.
    let examples: Vec<_> = pages().filter(|on| *on != page("tables")).flat_map(|on| blocks(&on, "ron")).collect();
    assert!(examples.len() > 5);
    for example in examples {
        desk.write("example.ron", example);
        assert_eq!(desk.json("check example.ron")["files"][0]["warnings"], serde_json::json!([]));
    }
}

#[test]
fn every_command_in_the_manual_runs() {
    let mut count = 0;
    for page in pages() {
        let (desk, lines) = (readers_desk(), blocks(&page, "sh").concat());
        for line in lines.lines().filter_map(|line| line.strip_prefix("hatchbot ")) {
            let is_slow = SLOW.iter().any(|slow| line.starts_with(slow));
            let said = desk.ok(&format!("{line}{}", if is_slow { " --help" } else { "" }));
            assert!(!said.contains("passes from 0%"), "`{line}` is a poor example: {said}");
            count += 1;
        }
    }
    assert!(count > 20);
}

/// Most are benchmarks. The game itself, and those with a word in capitals to fill in, are left out.
#[test]
fn every_command_in_a_sentence_is_understood() {
    let (desk, text) = (Desk::new(), pages().map(|page| prose(&page)).collect::<String>());
    let commands = text.split('`').skip(1).step_by(2).filter_map(|code| code.strip_prefix("hatchbot "));
    let commands: Vec<_> = commands.filter(|line| !line.contains(char::is_uppercase) && *line != "yard.ron").collect();
    assert!(commands.len() > 10);
    for line in commands {
        // An unknown word would be taken for a file, and get the program's own help.
        assert_says(&desk.ok(&format!("{line} --help")), &[&format!("hatchbot {}", line.split(' ').next().unwrap())]);
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_its_heading() {
    let anchor = |heading: &str| {
        heading.to_lowercase().replace(' ', "-").replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    for page in pages() {
        let text = prose(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let has_heading = || {
                let is_it =
                    |line: &str| line.starts_with('#') && anchor(line.trim_start_matches(['#', ' '])) == heading;
                prose(&target).lines().any(is_it)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{link} in {}", page.display());
        }
    }
}
