//! Arenas on paper.

use std::{fs, process::Command};

use bevy::math::Vec2;
use hatchbot::{
    arena::Arena,
    files::Document,
    picture::{Paper, Printout},
};
use resvg::tiny_skia::Pixmap;

use super::mats;
use crate::common::*;

/// Each paper's name, its size, and the part of the floor that a sheet holds.
const PAPERS: [(&str, Vec2, Vec2); 2] = [
    ("a4", Vec2::new(210.0, 297.0), Vec2::new(190.0, 260.0)),
    ("letter", Vec2::new(215.9, 279.4), Vec2::new(195.0, 242.0)),
];
const PIXELS_A_MM: f32 = 5.0;

const ARENA: &str = "Arena(name: \"<Zoë & co>\", size: (700, 600),
    floor: [Line(points: [(60, 540), (400, 420), (640, 100)], width: 30, smooth: true), Box(at: (100, 60), size: (120, 80))],
    obstacles: [Circle(at: (380, 340), radius: 70)], lights: [Lamp(at: (100, 400))], starts: [Start(at: (600, 500))])";

fn labels(more: &str) -> Vec<String> {
    Printout::new(&arena(&format!("(size: (760, 780), {more})")), Paper::A4).labels()
}

#[test]
fn only_sheets_with_ink_are_printed() {
    assert_eq!(
        labels("floor: [Circle(at: (100, 700), radius: 50, shade: 0), Circle(at: (900, 700), radius: 50)]"),
        [""; 0]
    );
    assert_eq!(labels("floor: [Line(points: [(50, 700), (300, 700), (300, 300)])]"), ["A1", "A2", "B2"]);
    // It comes near three more sheets' corners, and its bounds overlap them all.
    assert_eq!(labels("floor: [Circle(at: (150, 560), radius: 50)]"), ["A1", "A2", "B1"]);
    assert_eq!(labels("floor: [Box(at: (285, 390), size: (300, 400))]").len(), 9);
    assert_eq!(labels("obstacles: [Circle(at: (700, 99), radius: 50)], lights: [Lamp(at: (99, 99))]"), ["C1", "C4"]);
    let matted = Arena::read(&mats::desk_with(mats::sample("transparent")).path("my.ron")).unwrap();
    let sheets = Printout::new(&matted, Paper::A4).labels().join(" ");
    assert_eq!(sheets, "A1 A2 A3 A4 B1 B2 B3 B4 B5 B6 B7 C4 C5 C6 C7 D4 D5 D6 D7");
}

#[test]
fn the_pdf_has_the_plan_and_as_many_sheets_as_were_counted_on_paper_of_the_right_size() {
    let desk = Desk::new();
    for (paper, size, _) in PAPERS {
        let counted = desk.json(&format!("print loop --paper {paper}"))["sheets"].as_u64().unwrap() as usize;
        assert_says(&desk.ok(&format!("print loop --paper {paper} -o loop.pdf")), &[&format!("{counted} sheets")]);
        let pdf = String::from_utf8_lossy(&fs::read(desk.path("loop.pdf")).unwrap()).into_owned();
        let boxes: Vec<&str> =
            pdf.split("/MediaBox").skip(1).map(|rest| rest.split(['[', ']']).nth(1).unwrap()).collect();
        assert_eq!(boxes.len(), counted + 1);
        for sides in boxes {
            let mm: Vec<f32> = sides.split(' ').map(|points| points.parse::<f32>().unwrap() * 25.4 / 72.0).collect();
            assert!(Vec2::new(mm[2], mm[3]).abs_diff_eq(size, 0.01), "{mm:?}");
        }
    }
}

#[test]
fn more_than_a_ream_is_refused_but_its_plan_is_not() {
    let desk = Desk::new();
    desk.write("hall.ron", "(size: (20000, 20000), floor: [Circle(at: (9000, 9000), radius: 8000)])");
    assert_says(&desk.refused("print hall.ron -o hall.pdf"), &["limit of 500"]);
    assert_says(&desk.refused("print hall.ron -o hall.ron"), &["must end in .pdf"]);
    assert!(!desk.path("hall.pdf").exists());
    desk.ok("print hall.ron -o hall.pdf --plan-only");
}

/// A page as another program draws it.
struct Page(Pixmap);

impl Page {
    fn of(desk: &Desk, number: usize) -> Self {
        let options = format!("-png -singlefile -r {} -f {number} my.pdf page", 25.4 * PIXELS_A_MM);
        assert!(
            Command::new("pdftoppm").args(options.split(' ')).current_dir(desk.path("")).status().unwrap().success()
        );
        Self(Pixmap::load_png(desk.path("page.png")).unwrap())
    }

    /// At so many millimetres from the top left, from 0 (white) to 1.
    fn shade(&self, at: Vec2) -> f32 {
        let pixel = (at * PIXELS_A_MM).as_uvec2();
        1.0 - f32::from(self.0.pixel(pixel.x, pixel.y).unwrap().green()) / 255.0
    }

    /// As a floor sensor sees it.
    fn spot(&self, at: Vec2) -> f32 {
        lattice(Vec2::splat(10.0), 0.2).map(|offset| self.shade(at + offset - 5.0)).sum::<f32>() / 2500.0
    }
}

fn lattice(size: Vec2, pitch: f32) -> impl Iterator<Item = Vec2> {
    let counts = (size / pitch).round().as_uvec2();
    (0..counts.y).flat_map(move |y| (0..counts.x).map(move |x| (Vec2::new(x as f32, y as f32) + 0.5) * pitch))
}

#[test]
#[ignore = "needs pdftoppm"]
fn the_sheets_laid_side_by_side_are_the_arena_at_true_scale() {
    let (desk, arena) = (Desk::new(), arena(ARENA));
    desk.write("my.ron", ARENA);
    let marks: Vec<_> = arena.marks().collect();
    let to_marks = |at| marks.iter().map(|mark| mark.distance(at)).fold(f32::INFINITY, f32::min);
    for (paper, size, part) in PAPERS {
        let printed = desk.json(&format!("print my.ron --paper {paper} -o my.pdf"));
        let mut black_mm2 = 0;
        for (label, number) in printed["labels"].as_array().unwrap().iter().zip(2..) {
            let (page, label) = (Page::of(&desk, number), label.as_str().unwrap().as_bytes());
            let corner = part * Vec2::new(f32::from(label[1] - b'1'), f32::from(label[0] - b'A'));
            let on_floor = |at: Vec2| Vec2::new(corner.x + at.x, arena.size.1 - corner.y - at.y);
            for at in lattice(part, 1.0) {
                let (mm, shade) = (to_marks(on_floor(at)), page.shade(at + 10.0));
                assert!(
                    mm.abs() < 0.4 || if mm < 0.0 { shade == 1.0 } else { shade < 0.7 },
                    "{shade} at {}",
                    on_floor(at)
                );
                black_mm2 += usize::from(mm < 0.0);
            }
            let mut white = lattice(part, 5.0).filter(|at| to_marks(on_floor(*at)) > 8.0);
            assert_eq!(white.find(|at| page.spot(*at + 10.0) > 0.08), None, "a guide would fool a sensor");

            let bar =
                lattice(Vec2::new(111.0, 0.2), 0.2).filter(|at| page.shade(*at + Vec2::Y * (size.y - 14.1)) > 0.5);
            assert!((499..=501).contains(&bar.count()));
            let is_unprintable = |at: &Vec2| at.min_element() < 6.5 || at.x > size.x - 6.5 || at.y > size.y - 12.7;
            assert!(lattice(size - 1.0, 0.4).filter(is_unprintable).all(|at| page.shade(at) == 0.0));
        }
        assert_eq!(
            black_mm2,
            lattice(arena.size(), 1.0).filter(|at| to_marks(*at) < 0.0).count(),
            "a sheet is missing"
        );
    }
}

#[test]
#[ignore = "needs pdftoppm"]
fn a_mat_is_printed_the_right_way_up() {
    let desk = mats::desk_with(mats::sample("grey"));
    desk.ok("print my.ron -o my.pdf");
    // B4 starts at (570, 540), so the quarters meet 40 mm from its left and 150 mm from its top.
    let page = Page::of(&desk, 9);
    let shades =
        [(38.0, 148.0), (42.0, 148.0), (38.0, 152.0), (42.0, 152.0)].map(|at| (10.0 * page.shade(at.into())).round());
    assert_eq!(shades, [10.0, 0.0, 0.0, 5.0]);
}

#[test]
fn a_challenges_floor_is_printed_by_its_name() {
    let desk = Desk::new();
    assert!(desk.json("print maze")["sheets"].as_u64().unwrap() > 0);
    assert_says(&desk.refused("print labyrinth"), &["labyrinth"]);
}
