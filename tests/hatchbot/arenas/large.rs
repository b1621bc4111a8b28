//! Limits, and arenas near them.

use bevy::math::Vec2;
use hatchbot::{
    arena::{Arena, Lamp, Obstacle, Space, direction},
    random::Random,
};
use proptest::prelude::*;

use super::probe;
use crate::common::*;

#[test]
fn each_limit_is_refused_by_name() {
    let wall = |points: usize| format!("Wall(points: [{}]),", "(99, 99),".repeat(points));
    let desk = Desk::new();
    for (more, says) in [
        (format!("obstacles: [{}]", wall(2).repeat(10_001)), "`obstacles` must hold from 0 to 10000 items"),
        (format!("obstacles: [{}]", wall(5_001)), "`points` must hold from 2 to 5000 items"),
        (format!("obstacles: [{}]", wall(5_000).repeat(21)), "limit of 100000 points in all"),
        (format!("challenge: \"{}\"", "a".repeat(201)), "limit of 200 letters"),
        (" ".repeat(25 << 20), "limit of 24 MB"),
    ] {
        desk.write("my.ron", format!("Arena(size: (2000, 2000), {more})"));
        assert_says(&desk.refused("check my.ron"), &[says]);
    }
    desk.write("my.ron", "Arena(size: (2000, 50001))");
    assert_says(&desk.refused("check my.ron"), &["`size` must be from 50 to 50000 mm"]);
}

fn crowded(side: f32, random: &mut Random) -> Arena {
    let obstacles = (0..200).map(|index| {
        let at = Vec2::new(random.between(0.0, side), random.between(0.0, side));
        let (mm, angle, colour) = (side / random.between(15.0, 200.0), random.between(0.0, 360.0), None);
        let (at, points) = (at.into(), vec![at.into(), (at + mm * direction(angle)).into()]);
        match index % 3 {
            0 => Obstacle::Circle { at, radius: mm / 2.0, colour },
            1 => Obstacle::Box { at, size: (mm, mm / 2.0), angle, colour },
            _ => Obstacle::Wall { points, thickness: 20.0, colour },
        }
    });
    Arena { obstacles: obstacles.collect(), ..Arena::bare((side, side)) }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_quick_test_of_room_agrees_with_the_clearance(seed: u64) {
        let mut random = Random::new(seed);
        let arena = crowded(5000.0, &mut random);
        let space = Space::of(&arena);
        for _ in 0..500 {
            let (at, mm) = (Vec2::new(random.between(0.0, 5000.0), random.between(0.0, 5000.0)), random.between(0.0, 200.0));
            prop_assert_eq!(space.fits(at, mm), space.clearance(at) >= mm);
        }
    }

    #[test]
    fn shadows_in_a_crowd_agree_with_rapier(seed: u64) {
        let mut random = Random::new(seed);
        let mut arena = crowded(3000.0, &mut random);
        let space = Space::of(&arena);
        let poses: Vec<_> = (0..600).map(|_| space.anywhere(5.0, &mut random)).collect();
        let lamp = Vec2::from(space.anywhere(5.0, &mut random).at);
        arena.lights.push(Lamp::at(lamp.into()));
        let pieces: Vec<_> = arena.solids().flat_map(|solid| solid.pieces().collect::<Vec<_>>()).map(|piece| (piece.from, piece.collider())).collect();
        let is_lit = |at: Vec2| pieces.iter().all(|(origin, collider)| !collider.intersects_local_ray(at - *origin, lamp - at, 1.0));
        for (pose, read) in poses.iter().zip(readings(&arena, &probe(), &poses)) {
            // A sliver of light or shade may pass between the corners of a cell.
            let at = Vec2::from(pose.at);
            let near = (0..=24_u8).map(|step| at + (lamp - at).normalize().perp() * (f32::from(step) - 12.0));
            prop_assert!([at].into_iter().chain(near).any(|at| is_lit(at) == (read[1] > 0.0)), "at {at}");
        }
    }
}
