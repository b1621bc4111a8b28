//! Changing one thing in an arena. Whatever is changed is rounded, so that the file stays tidy.

use bevy::math::Vec2;

use super::{Arena, Colour, Lamp, Mark, Obstacle, Outline, Point, Start, direction};

/// A lamp or a start is taken hold of within this distance.
const SIGN_MM: f32 = 70.0;

/// One thing in an arena, by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Mark(usize),
    Obstacle(usize),
    Lamp(usize),
    Start(usize),
}

#[derive(Clone, Debug)]
pub enum Thing {
    Mark(Mark),
    Obstacle(Obstacle),
    Lamp(Lamp),
    Start(Start),
}

/// A number of a thing, by its name in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Radius,
    Length,
    Breadth,
    Thickness,
    Width,
    Angle,
    Heading,
    Brightness,
}

impl Arena {
    /// From the floor upwards.
    pub fn items(&self) -> impl DoubleEndedIterator<Item = Item> + use<> {
        let (marks, obstacles) = ((0..self.floor.len()).map(Item::Mark), (0..self.obstacles.len()).map(Item::Obstacle));
        marks
            .chain(obstacles)
            .chain((0..self.lights.len()).map(Item::Lamp))
            .chain((0..self.starts.len()).map(Item::Start))
    }

    pub fn thing(&self, item: Item) -> Option<Thing> {
        match item {
            Item::Mark(at) => self.floor.get(at).cloned().map(Thing::Mark),
            Item::Obstacle(at) => self.obstacles.get(at).cloned().map(Thing::Obstacle),
            Item::Lamp(at) => self.lights.get(at).copied().map(Thing::Lamp),
            Item::Start(at) => self.starts.get(at).copied().map(Thing::Start),
        }
    }

    /// The topmost one at a point, or else the nearest within reach.
    pub fn item_at(&self, point: Vec2, reach_mm: f32) -> Option<Item> {
        let away = |item: Item| Some((self.thing(item)?.outline().distance(point).max(0.0), item));
        let near = self.items().rev().filter_map(away).filter(|(away_mm, _)| *away_mm <= reach_mm);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
    }

    /// In place of `item` if that is of its kind, or else on top.
    pub fn put(&mut self, thing: Thing, item: Option<Item>) -> Item {
        fn put<T>(list: &mut Vec<T>, value: T, item: Option<Item>, kind: fn(usize) -> Item) -> Item {
            let at = (0..list.len()).find(|at| Some(kind(*at)) == item).unwrap_or(list.len());
            list.splice(at..list.len().min(at + 1), [value]);
            kind(at)
        }
        match thing {
            Thing::Mark(mark) => put(&mut self.floor, mark, item, Item::Mark),
            Thing::Obstacle(obstacle) => put(&mut self.obstacles, obstacle, item, Item::Obstacle),
            Thing::Lamp(lamp) => put(&mut self.lights, lamp, item, Item::Lamp),
            Thing::Start(start) => put(&mut self.starts, start, item, Item::Start),
        }
    }

    pub fn remove(&mut self, item: Item) {
        match item {
            _ if self.thing(item).is_none() => {}
            Item::Mark(at) => drop(self.floor.remove(at)),
            Item::Obstacle(at) => drop(self.obstacles.remove(at)),
            Item::Lamp(at) => drop(self.lights.remove(at)),
            Item::Start(at) => drop(self.starts.remove(at)),
        }
    }
}

impl Thing {
    pub fn outline(&self) -> Outline {
        match self {
            Self::Mark(mark) => mark.outline(),
            Self::Obstacle(obstacle) => obstacle.outline(),
            Self::Lamp(Lamp { at, .. }) | Self::Start(Start { at, .. }) => Outline::circle(*at, SIGN_MM),
        }
    }

    /// Its points, or its centre.
    pub fn places(&self) -> &[Point] {
        match self {
            Self::Mark(mark) => mark.places(),
            Self::Obstacle(obstacle) => obstacle.places(),
            Self::Lamp(Lamp { at, .. }) | Self::Start(Start { at, .. }) => std::slice::from_ref(at),
        }
    }

    pub fn centre(&self) -> Vec2 {
        self.places().iter().copied().map(Vec2::from).sum::<Vec2>() / self.places().len().max(1) as f32
    }

    pub fn numbers(&mut self) -> Vec<(Field, &mut f32)> {
        self.parts().1
    }

    /// Moves one of its points, or with none all of it.
    pub fn shift(&mut self, point: Option<usize>, by: Vec2) {
        let moved =
            self.parts().0.iter_mut().enumerate().filter(|(index, _)| point.is_none_or(|point| point == *index));
        moved.for_each(|(_, place)| *place = tidy(Vec2::from(*place) + by));
    }

    pub fn can_turn(&mut self) -> bool {
        self.places().len() > 1
            || self.numbers().iter().any(|(field, _)| matches!(field, Field::Angle | Field::Heading))
    }

    /// To the left.
    pub fn turn(&mut self, degrees: f32) {
        self.reshape(direction(degrees));
        for (_, angle) in self.numbers().into_iter().filter(|(field, _)| matches!(field, Field::Angle | Field::Heading))
        {
            *angle = 180.0 - (180.0 - (*angle + degrees).round()).rem_euclid(360.0);
        }
    }

    /// A wall or a line keeps its thickness, and a lamp gets brighter.
    pub fn scale(&mut self, factor: f32) {
        self.reshape(Vec2::X * factor);
        for (field, number) in self.numbers() {
            match field {
                Field::Radius | Field::Length | Field::Breadth => *number = (*number * factor).round().max(5.0),
                Field::Brightness => *number = ((*number * factor * factor * 10.0).round() / 10.0).max(0.2),
                _ => {}
            }
        }
    }

    /// `None` for a thing that has no colour to set.
    pub fn colour(&self) -> Option<Option<Colour>> {
        match self {
            Self::Mark(mark) => Some(Some(mark.colour())),
            Self::Obstacle(obstacle) => Some(obstacle.colour()),
            Self::Lamp(_) | Self::Start(_) => None,
        }
    }

    /// A mark takes the shade of its new colour.
    pub fn paint(&mut self, new: Colour) {
        use {Mark as M, Obstacle as O};
        match self {
            Self::Mark(
                M::Line { colour, shade, .. }
                | M::Circle { colour, shade, .. }
                | M::Box { colour, shade, .. }
                | M::Polygon { colour, shade, .. },
            ) => (*colour, *shade) = (Some(new).filter(|new| new.0 != [0; 3]), None),
            Self::Obstacle(
                O::Circle { colour, .. } | O::Box { colour, .. } | O::Wall { colour, .. } | O::Polygon { colour, .. },
            ) => *colour = Some(new),
            Self::Lamp(_) | Self::Start(_) => {}
        }
    }

    /// Turns and stretches its points round their centre.
    fn reshape(&mut self, by: Vec2) {
        let centre = self.centre();
        if let places @ [_, _, ..] = self.parts().0 {
            places.iter_mut().for_each(|place| *place = tidy(centre + by.rotate(Vec2::from(*place) - centre)));
        }
    }

    fn parts(&mut self) -> (&mut [Point], Vec<(Field, &mut f32)>) {
        use {Field::*, Mark as M, Obstacle as O, std::slice::from_mut};
        match self {
            Self::Mark(M::Circle { at, radius, .. }) | Self::Obstacle(O::Circle { at, radius, .. }) => {
                (from_mut(at), vec![(Radius, radius)])
            }
            Self::Mark(M::Box { at, size, angle, .. }) | Self::Obstacle(O::Box { at, size, angle, .. }) => {
                (from_mut(at), vec![(Length, &mut size.0), (Breadth, &mut size.1), (Angle, angle)])
            }
            Self::Mark(M::Polygon { points, .. }) | Self::Obstacle(O::Polygon { points, .. }) => (points, Vec::new()),
            Self::Mark(M::Line { points, width, .. }) => (points, vec![(Width, width)]),
            Self::Obstacle(O::Wall { points, thickness, .. }) => (points, vec![(Thickness, thickness)]),
            Self::Lamp(Lamp { at, brightness }) => (from_mut(at), vec![(Brightness, brightness)]),
            Self::Start(Start { at, heading }) => (from_mut(at), vec![(Heading, heading)]),
        }
    }
}

/// Whole millimetres. Adding zero turns -0 into 0.
pub(super) fn tidy(point: Vec2) -> Point {
    (point.round() + 0.0).into()
}
