//! A PNG as the floor.

use std::fs;

use hatchbot::{
    arena::{Arena, Mat},
    files::{Document, Source},
};

use super::{colours, shades};
use crate::common::*;

const ARENA: &str = "Arena(size: (1200, 800),\nmat: Mat(file: \"mat.png\"))";
/// The middles of the top left, top right, bottom left and bottom right quarters.
const QUARTERS: [(f32, f32); 4] = [(300.0, 600.0), (900.0, 600.0), (300.0, 200.0), (900.0, 200.0)];

/// 24 by 16 pixels: the top left quarter is black, the bottom right is grey, and the rest is white or clear.
pub fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/mats/{name}.png", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// One bit a pixel: white, but for the bytes of each row that are listed.
fn striped(width: u32, height: u32, black_bytes: &[usize]) -> Vec<u8> {
    let (mut png, mut row) = (Vec::new(), vec![0xFF; width.div_ceil(8) as usize]);
    black_bytes.iter().for_each(|at| row[*at] = 0);
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&row.repeat(height as usize)).unwrap();
    png
}

pub fn desk_with(png: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write("my.ron", ARENA);
    desk.write("mat.png", png);
    desk
}

#[test]
fn every_kind_of_png_is_sensed_and_drawn_the_right_way_up() {
    for kind in ["grey", "palette", "deep", "interlaced", "transparent", "grey-transparent", "palette-transparent"] {
        let arena = Arena::read(&desk_with(sample(kind)).path("my.ron")).unwrap();
        assert_eq!(shades(&arena, QUARTERS), [100, 0, 0, 50], "{kind}");
        assert_eq!(arena.mat, Some(Mat::of_png("mat.png", &sample("grey")).unwrap()), "{kind}");
        assert_eq!(colours(&arena, QUARTERS).map(|[red, ..]| red / 16), [0, 15, 15, 7], "{kind}");
    }
}

#[test]
fn a_mat_lies_where_it_is_put_and_under_the_marks() {
    let desk = desk_with(sample("grey"));
    desk.edit(
        "my.ron",
        "png\")",
        "png\", at: (900, 600), size: (300, 200)), floor: [Circle(at: (780, 670), radius: 20, shade: 0.2)]",
    );
    let places = [(850.0, 650.0), (950.0, 550.0), (780.0, 670.0), (740.0, 650.0), (850.0, 710.0)];
    assert_eq!(shades(&Arena::read(&desk.path("my.ron")).unwrap(), places), [100, 50, 20, 0, 0]);
}

#[test]
fn a_large_scan_is_made_smaller_and_keeps_its_thin_lines() {
    // A line 2 mm wide covers a fifth of a sensor's spot.
    let arena = Arena::read(&desk_with(striped(4800, 3200, &[300])).path("my.ron")).unwrap();
    assert_eq!(arena.mat.as_ref().unwrap().image().unwrap().width, 2048);
    let [on, off] = shades(&arena, [(601.0, 400.0), (620.0, 400.0)]);
    assert!((17..=23).contains(&on) && off == 0, "{on} {off}");
}

#[test]
fn a_mat_is_found_from_its_arena_and_can_be_watched_even_while_it_is_missing() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("class/pictures")).unwrap();
    desk.write("class/my.ron", ARENA.replace("mat.png", r"pictures\\mat.png"));
    let inspect = || Arena::inspect(&Source::read(&desk.path("class/my.ron")).unwrap(), 90.0);
    let png = desk.path("class/pictures/mat.png");
    assert!(inspect().arena.is_err() && inspect().outside_files == [png.as_path()]);
    fs::write(&png, sample("grey")).unwrap();
    assert!(inspect().arena.unwrap().outside_files().eq([png.as_path()]));
    desk.ok("check class/my.ron");
}

#[test]
fn a_game_keeps_its_mat_once_whatever_becomes_of_the_file() {
    let desk = desk_with(sample("grey"));
    desk.ok("breed game.ron --arena my.ron");
    desk.edit("my.ron", "size", "name: \"Second\", size");
    let shown = desk.json("breed game.ron --move-to my.ron");
    assert_eq!((desk.read("game.ron").matches("Mat(").count(), desk.read("game.ron").matches("png: ").count()), (2, 1));
    desk.write("mat.png", striped(24, 16, &[]));
    assert_eq!(desk.json("breed game.ron"), shown);
    assert_ne!(desk.json("breed game.ron --move-to my.ron")["robots"], shown["robots"]);
    fs::remove_file(desk.path("mat.png")).unwrap();
    assert_eq!(desk.json("breed game.ron --undo"), shown);
}

#[test]
fn an_arena_copied_out_of_a_saved_game_gives_a_game_that_opens() {
    let desk = desk_with(sample("grey"));
    desk.edit("my.ron", "png\")", "png\", png_of: 0)");
    assert_eq!(
        desk.json("breed game.ron --arena my.ron --rule classic")["robots"],
        desk.json("breed game.ron")["robots"]
    );
}

#[test]
fn a_line_on_a_mat_can_be_a_goal() {
    let desk = desk_with(striped(480, 320, &[29, 30]));
    let marks: Vec<_> = Arena::read(&desk.path("my.ron")).unwrap().marks().collect();
    let is_on = |x, y| marks.iter().any(|mark| mark.distance((x, y).into()) < 2.0);
    assert!(is_on(600.0, 100.0) && is_on(600.0, 703.0) && !is_on(640.0, 400.0));
    desk.ok("evolve --task line --arena my.ron --generations 1 -o robot.ron");
}

#[test]
fn a_picture_that_cannot_be_used_is_named_at_its_line() {
    // A header and nothing more, so it is the header that is refused.
    let vast = striped(20_001, 1, &[])[..33].to_vec();
    for (png, says) in [
        (b"\xFF\xD8\xFF\xE0 JFIF".to_vec(), "`mat.png` is not a PNG"),
        (sample("deep")[..60].to_vec(), "`mat.png` is damaged"),
        (vast, "20001 by 1 pixels, more than the limit of 20000 a side"),
    ] {
        assert_says(&desk_with(png).refused("check my.ron"), &["my.ron:2:", says]);
    }
    let desk = desk_with([]);
    fs::File::create(desk.path("mat.png")).unwrap().set_len(65 << 20).unwrap();
    assert_says(&desk.refused("check my.ron"), &["mat.png is larger than the limit of 64 MB"]);
    let square = desk_with(striped(16, 16, &[])).json("check my.ron");
    assert_says(&square["files"][0]["warnings"].to_string(), &["stretched", "(1200, 1200)"]);
}

#[test]
fn a_palette_that_ends_in_the_middle_of_a_colour_is_refused() {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![0; 8]);
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    assert_says(&Mat::of_png("mat.png", &png).unwrap_err(), &["`mat.png` is damaged", "palette"]);
}
