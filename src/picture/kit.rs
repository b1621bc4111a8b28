//! The brick and the sensors of a LEGO set, from above, at the scale of `robot`.

use bevy::math::Vec2;
use svg::{Node, node::element::Group};

use super::{
    plastic::{GREY, ORANGE, RED, SCREEN, TEAL, WHITE, YELLOW},
    shapes::{INK, block, disc, hex, stroke, stud},
};
use crate::robot::{Kit, SensorKind};

/// The frame has the robot's own colour, and the brick has its set's.
pub fn chassis(kit: Kit, colour: &str) -> Group {
    let mut chassis = Group::new().add(outlined(block((-4.0, 0.0), (156.0, 104.0), 22.0, colour)));
    for side in [-1.0, 1.0] {
        for hole in -3_i8..=3 {
            chassis.append(disc((18.0 * f32::from(hole) - 4.0, side * 43.0), 4.5, "black").set("fill-opacity", 0.35));
        }
    }
    chassis.add(brick(kit).set("transform", "translate(-30 0)"))
}

/// About 96 long and 64 wide, with its screen towards +x.
fn brick(kit: Kit) -> Group {
    let case = |rounding, colour| outlined(block((0.0, 0.0), (96.0, 64.0), rounding, &hex(colour)));
    match kit {
        Kit::Spike => hub(case(12.0, YELLOW)),
        Kit::Inventor => hub(case(12.0, TEAL)),
        Kit::Ev3 => Group::new()
            .add(case(7.0, [0xDA, 0xDD, 0xE3]))
            .add(block((22.0, 0.0), (34.0, 50.0), 3.0, &hex(SCREEN)).set("stroke", INK).set("stroke-width", 5))
            .add(disc((-22.0, 0.0), 19.0, &hex(RED)))
            .add(block((-22.0, 0.0), (13.0, 40.0), 4.0, &hex(GREY)))
            .add(block((-22.0, 0.0), (40.0, 13.0), 4.0, &hex(GREY)))
            .add(block((-22.0, 0.0), (11.0, 11.0), 2.0, INK)),
        Kit::Nxt => Group::new()
            .add(case(14.0, WHITE))
            .add(block((0.0, 0.0), (92.0, 44.0), 4.0, &hex(GREY)))
            .add(block((20.0, 0.0), (30.0, 38.0), 3.0, &hex(SCREEN)).set("stroke", INK).set("stroke-width", 2))
            .add(block((-16.0, 0.0), (16.0, 16.0), 3.0, &hex(ORANGE)))
            .add(block((-34.0, 0.0), (8.0, 16.0), 2.0, INK)),
        Kit::Rcx => {
            let face = Group::new()
                .add(case(4.0, YELLOW))
                .add(block((0.0, 0.0), (30.0, 60.0), 2.0, &hex(GREY)))
                .add(block((0.0, 0.0), (15.0, 28.0), 2.0, &hex(SCREEN)).set("stroke", INK).set("stroke-width", 2))
                .add(disc((-7.0, 22.0), 5.0, &hex(RED)))
                .add(disc((-7.0, -22.0), 5.0, "#1FA34A"));
            let studs = [-36.0, 36.0].into_iter().flat_map(|x| [-20.0, 0.0, 20.0].map(|y| Vec2::new(x, y)));
            studs.fold(face, |face, at| face.add(stud(at, 7.0, &hex(YELLOW))))
        }
    }
}

fn hub(case: impl Node) -> Group {
    let mut hub = Group::new().add(case).add(block((0.0, 0.0), (84.0, 50.0), 8.0, &hex(WHITE)));
    for light in 0..25_u8 {
        let at = (9.0 * f32::from(light / 5) - 4.0, 9.0 * f32::from(light % 5) - 18.0);
        // The lit ones make a face, which shows which way is ahead.
        let is_lit = [1, 2, 3, 5, 9, 16, 18, 21, 23].contains(&light);
        hub.append(block(at, (7.0, 7.0), 1.5, if is_lit { "#FFB400" } else { "#E2E2DC" }));
    }
    hub.add(block((-27.0, 0.0), (10.0, 40.0), 5.0, "#E2E2DC"))
        .add(disc((-27.0, 0.0), 9.0, &hex(WHITE)).set("stroke", hex(GREY)))
}

/// The beam that holds a sensor which is out beyond the frame.
pub fn arm(kind: SensorKind, at: Vec2) -> Group {
    let root = at.clamp(Vec2::new(-66.0, -40.0), Vec2::new(60.0, 40.0));
    match kind != SensorKind::Bumper && root.distance(at) > 14.0 {
        true => Group::new()
            .add(stroke([root, at], 13.0, INK))
            .add(stroke([root, at], 8.0, &hex(GREY)))
            .add(disc(root, 2.5, INK)),
        false => Group::new(),
    }
}

/// At the origin, facing +x.
pub fn sensor(kind: SensorKind) -> Group {
    let case = |size| outlined(block((0.0, 0.0), size, 6.0, &hex(WHITE)));
    match kind {
        SensorKind::Distance | SensorKind::Proximity => {
            [-15.0, 15.0].into_iter().fold(Group::new().add(case((24.0, 62.0))), |face, y| {
                face.add(disc((2.0, y), 10.0, INK)).add(disc((2.0, y), 4.5, "#8FD8FF"))
            })
        }
        SensorKind::Floor => Group::new().add(case((24.0, 24.0))).add(disc((0.0, 0.0), 7.0, "#0B6470")),
        SensorKind::Light => Group::new().add(case((24.0, 24.0))).add(outlined(disc((10.0, 0.0), 9.0, "#FFD93B"))),
        SensorKind::Bumper => Group::new().add(block((10.0, 0.0), (16.0, 9.0), 2.0, &hex(RED))).add(case((14.0, 20.0))),
    }
}

fn outlined<Shape: Node>(mut shape: Shape) -> Shape {
    shape.assign("stroke", INK);
    shape.assign("stroke-width", 3.5);
    shape
}
