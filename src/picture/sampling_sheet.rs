//! The page that an owner follows to measure a robot.

use bevy::math::Vec2;
use itertools::Itertools;

use super::{
    Picture,
    page::{LEFT, Page, RIGHT, Style},
    shapes::{INK, block},
};
use crate::{
    brick::{
        Brick,
        survey::{DRIVE_MS, SHOW_MS, Survey, Topic},
    },
    table::import::NO_ECHO,
};

const TEXT: Style = Style(3.7, INK);
const ROW_MM: f32 = 9.0;
const PLACE_COLUMN_MM: f32 = 46.0;

/// A page for each, side by side.
pub fn sampling_sheets(surveys: &[Survey]) -> Picture {
    Page::side_by_side(surveys.iter().map(page).collect())
}

fn page(survey: &Survey) -> Page {
    let mut page = Page::new();
    let title = format!("Measure \"{}\" on the robot \"{}\"", survey.name, survey.body.name);
    page.line(&title, [LEFT, RIGHT], Style(7.0, INK));
    page.y += 5.0;
    for (number, step) in (1..).zip(directions(survey)) {
        let top = page.y;
        page.line(&format!("{number}."), [LEFT, RIGHT], TEXT);
        page.y = top;
        for paragraph in step.lines() {
            page.paragraph(paragraph, [LEFT + 7.0, RIGHT], TEXT);
            page.y += 2.0;
        }
    }
    page.y += 8.0;
    let columns: Vec<String> = match &survey.topic {
        _ if survey.is_logged() => Vec::new(),
        Topic::Floor(_) => vec!["reading".to_owned()],
        Topic::Motors(_) => vec!["mm".to_owned(), "degrees".to_owned()],
        Topic::Distance(_) | Topic::Light(_) => survey.angles().iter().map(|angle| format!("{angle}°")).collect(),
    };
    let places = (1..).zip(survey.places()).map(|(number, place)| format!("{number}:  {place}")).collect_vec();
    // A long list is set in two halves.
    let halves = places.chunks(12).collect_vec();
    let (top, width) = (page.y, (RIGHT - LEFT + 4.0) / halves.len() as f32);
    for (half, places) in halves.iter().enumerate() {
        let left = LEFT + half as f32 * width;
        page.y = top;
        grid(&mut page, [left, left + width - 4.0], places, &columns);
    }
    if let Topic::Floor(shades) = &survey.topic {
        patches(&mut page, shades);
    }
    page
}

fn directions(survey: &Survey) -> Vec<String> {
    let (name, pause_s, is_logged) = (&survey.name, survey.pause_s, survey.is_logged());
    let set_up = match survey.topic {
        Topic::Floor(_) => "Print this page as you print your arenas, and lay it on the floor where the robot will \
            drive. At each place, stand the robot with its floor sensor over the middle of that square."
            .to_owned(),
        Topic::Distance(_) => "Find a flat wall with nothing else near. Mark each distance below on the floor, square \
            to the wall. At each place, stand the robot with the front of its sensor over the mark, looking straight \
            at the wall. It then turns on the spot, and stops for each reading."
            .to_owned(),
        Topic::Light(_) => {
            "Stand your lamp on the floor, in the room's usual light. Mark each distance below. At each \
            place, stand the robot facing the lamp, with the point between its wheels over the mark. It then turns \
            once on the spot, and stops for each reading."
                .to_owned()
        }
        Topic::Motors(_) if is_logged => "Charge the battery, and clear a circle of 1 m on the floor where the robot \
            will drive. It tries each pair of commands three times, and counts its wheels' turns. Hold the cable slack."
            .to_owned(),
        Topic::Motors(_) => format!(
            "Use a fresh battery, and the floor where the robot will drive. Mark a start and a line straight ahead. \
            At each place, stand the robot on the start, and it drives for {} s.",
            DRIVE_MS / 1000
        ),
    };
    let send = format!(
        "To send the program, give the same command again with --only {name} --port PORT. Start it on the brick."
    );
    let start = match survey.brick {
        Brick::Spike | Brick::Inventor => {
            "Keep the hub plugged in, and give the same command again with --run. It sends and starts the program."
        }
        Brick::Pybricks => "Open the program in Pybricks Code, and run it from there.",
        Brick::Ev3dev => "Copy the program to the EV3, and run it from a terminal.",
        Brick::Ev3 | Brick::Nxt | Brick::Rcx => &send,
    };
    let cue = match survey.brick {
        Brick::Rcx => "A low note calls for the next place",
        Brick::Ev3 | Brick::Nxt => "With a low note, the screen shows the number of the next place",
        _ => "The robot shows the number of the next place",
    };
    let note_down =
        format!("At each high note, write down the number on the screen. It stays for {} s.", SHOW_MS / 1000);
    let record = match (&survey.topic, survey.brick) {
        (_, Brick::Spike | Brick::Inventor) => format!("The log comes back over the cable, into {name}.csv."),
        _ if is_logged => format!(
            "Save all that it prints as log.txt, and give the same command again with --console log.txt. That fills \
            {name}.csv."
        ),
        (Topic::Floor(_), _) => note_down,
        (Topic::Motors(_), _) => "Measure how far the point between the wheels went along its curve (less than 0 if \
            backwards), and how far the robot turned to its left (less than 0 if to its right)."
            .to_owned(),
        _ => format!(
            "{note_down} An angle below says how far to the robot's left the wall or lamp then is. Its turns are \
            timed, so check them with a protractor, and nudge it if it is off."
        ),
    };
    let dashes = if matches!(survey.topic, Topic::Distance(_)) {
        format!(", with {NO_ECHO} for dashes or 0")
    } else {
        String::new()
    };
    let typing = if is_logged { String::new() } else { format!("Type the numbers into {name}.csv{dashes}. ") };
    vec![
        set_up,
        start.to_owned(),
        format!("{cue}. You then have {pause_s} s to put it there and let go."),
        record,
        format!("{typing}Then make the table:\nhatchbot table import {name}.csv -o {name}.ron"),
    ]
}

/// A row for each place, with an empty box under each column's heading.
fn grid(page: &mut Page, [left, right]: [f32; 2], places: &[String], columns: &[String]) {
    let first = left + PLACE_COLUMN_MM;
    let each = ((right - first) / columns.len() as f32).min(24.0);
    let lefts = (0..columns.len()).map(|column| first + column as f32 * each);
    page.write("Place", [left, first], TEXT);
    for (x, heading) in lefts.clone().zip(columns) {
        page.write(heading, [x + 1.0, x + each - 1.0], TEXT);
    }
    for place in places {
        for x in lefts.clone() {
            frame(page, Vec2::new(x, page.y + 3.0), Vec2::new(each, ROW_MM), "none");
        }
        page.y += ROW_MM;
        page.write(place, [left, if columns.is_empty() { right } else { first - 1.0 }], TEXT);
    }
}

fn patches(page: &mut Page, shades: &[f32]) {
    let pitch = (RIGHT - LEFT + 3.0) / shades.len() as f32;
    page.y += 18.0;
    for (place, shade) in shades.iter().enumerate() {
        let (x, grey) = (LEFT + place as f32 * pitch, (255.0 * (1.0 - shade)).round());
        page.write(&(place + 1).to_string(), [x, x + pitch], Style(5.0, INK));
        frame(page, Vec2::new(x, page.y + 2.0), Vec2::splat(pitch - 3.0), &format!("rgb({grey},{grey},{grey})"));
    }
}

fn frame(page: &mut Page, corner: Vec2, size: Vec2, fill: &str) {
    page.draw(block(corner + size / 2.0, size, 0.0, fill).set("stroke", INK).set("stroke-width", 0.2));
}
