//! The page to build a robot from.

use bevy::math::Vec2;
use itertools::Itertools;
use svg::{Node, node::element::Group};

use super::{
    Picture,
    page::{LEFT, Page, RIGHT, Style},
    plugs::{REACH_RADII, tag_of, tagged},
    shapes::{FAINT, INK, disc, label, stroke},
};
use crate::robot::{Body, Build, Part, Plug, STUD_MM, Sensor, SensorKind};

const HEADING: Style = Style(5.5, INK);
const NOTE: Style = Style(3.5, FAINT);
const DRAWING_MM: f32 = 112.0;

/// One printable page. `None` for a body that has no `build`.
pub fn build_sheet(body: &Body) -> Option<Picture> {
    let build = body.build.as_ref()?;
    let (mut page, across) = (Page::new(), [LEFT, RIGHT]);
    page.line(&format!("Build the robot \"{}\"", body.name), across, Style(8.0, INK));
    let view =
        format!("For the {} set. Seen from above, facing up the page. Each square is one stud.", build.kit.name());
    page.line(&view, across, Style(4.0, FAINT));

    let (top, scale) = (page.y, DRAWING_MM / (2.0 * REACH_RADII * body.radius));
    let placing = format!("translate({} {}) scale({scale})", LEFT + DRAWING_MM / 2.0, top + DRAWING_MM / 2.0 + 2.0);
    page.draw(Group::new().set("transform", placing).add(tagged(body, stud_grid(body))));
    page.y += 6.0;
    list_beside_drawing(&mut page, "Parts", &parts(body, build));
    let sizes = [
        format!("Wheels: {} mm across", body.wheel),
        format!("Middle to middle: {}", length(body.track)),
        format!("All within {} mm of the point", body.radius),
        "half-way between the wheels".to_owned(),
    ];
    list_beside_drawing(&mut page, "Sizes", &sizes);

    page.y = page.y.max(top + DRAWING_MM + 7.0);
    page.line("What plugs in where", across, HEADING);
    for plug in body.plugs() {
        page.y += 2.0;
        page.draw(tag_of(plug.port, Vec2::new(LEFT + 4.5, page.y + 6.5), 4.5));
        let [what, place] = directions(body, build, &plug);
        page.line(&what, [LEFT + 13.0, RIGHT], Style(4.2, INK));
        page.line(&place, [LEFT + 13.0, RIGHT], NOTE);
    }
    page.y += 3.0;
    page.line("Then send the test drive: the robot should go forward, and then turn left.", across, Style(4.0, INK));
    page.line("Any sturdy frame will do. These places are planned; this robot has not been built.", across, NOTE);
    Some(page.picture())
}

/// A line for each stud, counted along the edges from the middle of the axle.
fn stud_grid(body: &Body) -> Group {
    let (reach, size) = (REACH_RADII * body.radius, 0.075 * body.radius);
    let (studs, numbered) = ((reach / STUD_MM) as i16, (body.radius / 48.0).ceil() as i16);
    // The robot is paled, so that the lines show on it.
    let mut grid = Group::new().add(disc(Vec2::ZERO, 1.1 * body.radius, "white").set("fill-opacity", 0.35));
    for stud in -studs..=studs {
        let (mm, end) = (f32::from(stud) * STUD_MM, f32::from(studs) * STUD_MM);
        let (width, opacity) = match stud {
            0 => (0.1 * size, 0.9),
            _ if stud % numbered == 0 => (0.05 * size, 0.45),
            _ => (0.035 * size, 0.25),
        };
        for line in [[(mm, -end), (mm, end)], [(-end, mm), (end, mm)]] {
            grid.append(stroke(line.map(Vec2::from), width, INK).set("stroke-opacity", opacity));
        }
        if stud % numbered == 0 {
            for at in [Vec2::new(mm, end + 1.3 * size), Vec2::new(-end - size, mm + 0.35 * size)] {
                grid.append(label(&stud.abs().to_string(), at, size, FAINT).set("text-anchor", "middle"));
            }
        }
    }
    grid
}

fn list_beside_drawing(page: &mut Page, title: &str, items: &[String]) {
    let across = [LEFT + DRAWING_MM + 2.0, RIGHT];
    page.line(title, across, HEADING);
    items.iter().for_each(|item| page.line(item, across, Style(3.6, INK)));
    page.y += 5.0;
}

fn parts(body: &Body, build: &Build) -> Vec<String> {
    let sensors = body.sensors.iter().filter_map(|sensor| build.kit.part(sensor.kind)).sorted().dedup_with_count();
    let sensors = sensors.map(|(count, part)| format!("{count} {part}{}", if count > 1 { "s" } else { "" }));
    let always = [format!("1 {} brick", build.kit.name()), "2 motors of one kind".to_owned(), "2 wheels".to_owned()];
    let is_bar_listed = build.parts.iter().any(|part| part.contains("bumper"));
    let bars = (body.has(SensorKind::Bumper) && !is_bar_listed).then(|| "beams, for each bumper's bar".to_owned());
    let spares = body.needs_spares().then(|| "(One box does not hold all these.)".to_owned());
    always.into_iter().chain(sensors).chain(build.parts.iter().cloned()).chain(bars).chain(spares).collect()
}

/// What a part is, and where it goes.
fn directions(body: &Body, build: &Build, plug: &Plug) -> [String; 2] {
    let motor = |side: &str, is_reversed: bool| {
        let way = if is_reversed { "backward" } else { "forward" };
        [format!("The {side} motor"), format!("Its own forwards must drive the robot {way}.")]
    };
    match plug.part {
        Part::LeftMotor => motor("left", build.left.reversed),
        Part::RightMotor => motor("right", build.right.reversed),
        Part::Sensor(sensor) => {
            let part = build.kit.part(sensor.kind).unwrap_or("sensor");
            [format!("The {part}, {}", job(body, sensor)), place(sensor)]
        }
    }
}

fn job(body: &Body, sensor: &Sensor) -> String {
    let towards = match sensor.facing {
        0.0 => "straight ahead".to_owned(),
        degrees => format!("{}° to the {}", degrees.abs(), if degrees > 0.0 { "left" } else { "right" }),
    };
    match sensor.kind {
        SensorKind::Floor => "looking down from 1 or 2 studs above the floor".to_owned(),
        SensorKind::Bumper => {
            format!("facing {towards}, behind a bar that covers {}° each side", body.half_width_deg(sensor))
        }
        _ => format!("looking {towards}, high enough to see over the other parts"),
    }
}

fn place(sensor: &Sensor) -> String {
    let (ahead, left) = sensor.at;
    let across = match left {
        0.0 => "in the middle".to_owned(),
        _ => format!("{} to the {}", length(left.abs()), if left > 0.0 { "left" } else { "right" }),
    };
    format!("{} {} the wheels' axle, {across}.", length(ahead.abs()), if ahead < 0.0 { "behind" } else { "ahead of" })
}

fn length(mm: f32) -> String {
    format!("{mm} mm ({} studs)", (2.0 * mm / STUD_MM).round() / 2.0)
}
