//! The page that an owner follows to measure a robot.

use bevy::math::Vec2;
use itertools::Itertools;
use svg::{Node, node::element::Group};

use super::{
    Picture,
    shapes::{A4_MM, INK, block, label},
};
use crate::brick::{
    Brick,
    survey::{DRIVE_MS, SHOW_MS, Survey, Topic},
};
use crate::table::import::NO_ECHO;

const MARGIN: f32 = 16.0;
const WIDTH: f32 = A4_MM.x - 2.0 * MARGIN;
const TEXT_MM: f32 = 3.7;
/// A letter's width, as a share of its size.
const LETTER_WIDTH: f32 = 0.52;
const ROW_MM: f32 = 9.0;

/// A page for each, side by side.
pub fn sampling_sheets(surveys: &[Survey]) -> Picture {
    let mut pages = Group::new();
    for (place, survey) in surveys.iter().enumerate() {
        pages.append(page(survey).set("transform", format!("translate({} 0)", place as f32 * A4_MM.x)));
    }
    let count = surveys.len().max(1) as f32;
    Picture::new(pages, Vec2::ZERO, A4_MM * Vec2::new(count, 1.0), 1000.0 * count).printed_at(A4_MM.x * count)
}

fn page(survey: &Survey) -> Group {
    let mut form = Form { drawn: Group::new().add(block(A4_MM / 2.0, A4_MM, 0.0, "white")), y: MARGIN + 8.0 };
    form.write(&format!("Measure \"{}\" on the robot \"{}\"", survey.name, survey.body.name), MARGIN, 7.0, WIDTH);
    form.y += 10.0;
    for (number, step) in (1..).zip(directions(survey)) {
        form.write(&format!("{number}."), MARGIN, TEXT_MM, WIDTH);
        step.lines().for_each(|paragraph| form.paragraph(paragraph, MARGIN + 7.0));
    }
    form.y += 3.0;
    let columns: Vec<String> = match &survey.topic {
        _ if survey.is_logged() => Vec::new(),
        Topic::Floor(_) => vec!["reading".to_owned()],
        Topic::Motors(_) => vec!["mm".to_owned(), "degrees".to_owned()],
        Topic::Distance(_) | Topic::Light(_) => survey.angles().iter().map(|angle| format!("{angle}°")).collect(),
    };
    let places = (1..).zip(survey.places()).map(|(number, place)| format!("{number}:  {place}")).collect_vec();
    // A long list is set in two halves.
    let halves = places.chunks(12).collect_vec();
    let (top, width) = (form.y, (WIDTH + 4.0) / halves.len() as f32);
    for (half, places) in halves.iter().enumerate() {
        form.y = top;
        form.grid(MARGIN + half as f32 * width, width - 4.0, places, &columns);
    }
    if let Topic::Floor(shades) = &survey.topic {
        form.patches(shades);
    }
    form.drawn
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

struct Form {
    drawn: Group,
    /// Of the next line's foot.
    y: f32,
}

impl Form {
    /// Text too long for its room is made smaller.
    fn write(&mut self, text: &str, x: f32, size: f32, room: f32) {
        let fitting = room / (LETTER_WIDTH * text.chars().count() as f32);
        self.drawn.append(label(text, Vec2::new(x, self.y), size.min(fitting), INK));
    }

    fn paragraph(&mut self, text: &str, x: f32) {
        let room = A4_MM.x - MARGIN - x;
        let most_letters = (room / (LETTER_WIDTH * TEXT_MM)) as usize;
        let lines = text.split(' ').map(str::to_owned).coalesce(|line, word| match line.len() + word.len() {
            letters if letters < most_letters => Ok(format!("{line} {word}")),
            _ => Err((line, word)),
        });
        for line in lines {
            self.write(&line, x, TEXT_MM, room);
            self.y += 1.4 * TEXT_MM;
        }
        self.y += 2.0;
    }

    fn frame(&mut self, corner: Vec2, size: Vec2, fill: &str) {
        self.drawn.append(block(corner + size / 2.0, size, 0.0, fill).set("stroke", INK).set("stroke-width", 0.2));
    }

    /// A row for each place, with an empty box under each column's heading.
    fn grid(&mut self, x: f32, width: f32, places: &[String], columns: &[String]) {
        let first = 46.0;
        let each = ((width - first) / columns.len() as f32).min(24.0);
        let left_of = |column: usize| x + first + column as f32 * each;
        self.write("Place", x, TEXT_MM, first);
        for (column, heading) in columns.iter().enumerate() {
            self.write(heading, left_of(column) + 1.0, TEXT_MM, each - 2.0);
        }
        for place in places {
            for column in 0..columns.len() {
                self.frame(Vec2::new(left_of(column), self.y + 3.0), Vec2::new(each, ROW_MM), "none");
            }
            self.y += ROW_MM;
            self.write(place, x, TEXT_MM, if columns.is_empty() { width } else { first - 1.0 });
        }
    }

    fn patches(&mut self, shades: &[f32]) {
        let pitch = (WIDTH + 3.0) / shades.len() as f32;
        self.y += 18.0;
        for (place, shade) in shades.iter().enumerate() {
            let (x, grey) = (MARGIN + place as f32 * pitch, (255.0 * (1.0 - shade)).round());
            self.write(&(place + 1).to_string(), x, 5.0, pitch);
            self.frame(Vec2::new(x, self.y + 2.0), Vec2::splat(pitch - 3.0), &format!("rgb({grey},{grey},{grey})"));
        }
    }
}
