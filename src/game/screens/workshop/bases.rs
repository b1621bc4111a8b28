//! Before the workshop: what to build on, which is a set's bare base or one of the player's own designs.

use std::sync::Arc;

use bevy::prelude::*;

use super::Workshop;
use crate::{
    game::{
        library::Library,
        own_bodies::OwnBodies,
        scenes::Scenes,
        screens::{Screen, bodies::BodyCard},
        stage::Stage,
        theme::{self, Gui, Page},
        words::{word, word_with},
    },
    robot::Body,
};

pub(super) fn show(
    mut commands: Commands,
    gui: Res<Gui>,
    (scenes, own, mut stage): (Res<Scenes>, Res<OwnBodies>, ResMut<Stage>),
    library: Library,
    mut next_screen: ResMut<NextState<Screen>>,
    mut bases: Local<Vec<Arc<Body>>>,
) {
    let Page { ui, mut bar, body } = gui.page();
    theme::heading(&ui, bar.middle(900.0).0, &word("choose-base"), 34.0);
    if gui.back_button(&ui, &mut bar) {
        next_screen.set(Screen::Bodies);
    }
    if bases.is_empty() {
        // The variants of a set differ only in their sensors.
        let sets = scenes.bodies.iter().filter(|body| !body.name.contains('-'));
        bases.extend(sets.map(|body| Arc::new(Body { sensors: Vec::new(), ..Body::clone(body) })));
    }
    let designs = own.0.iter().filter(|file| file.body.can_be_rebuilt()).map(|file| (&file.body, Some(file)));
    let offered = bases.iter().map(|base| (base, None)).chain(designs).collect();
    for (place, ((body, file), rect)) in BodyCard::page(&gui, &ui, body, offered).into_iter().enumerate() {
        let card = match file {
            Some(_) => BodyCard::of_own(body),
            None if body.build.is_none() => BodyCard::of_shipped(body),
            None => BodyCard {
                note: word_with("base-ports", "count", body.stock().free_ports(body)),
                ..BodyCard::of_shipped(body)
            },
        };
        if card.put(&gui, &ui, &mut stage, (place, rect)) {
            commands.insert_resource(match file {
                Some(file) => Workshop::reopen(file, &own, &library),
                None => Workshop::on_base(body, &word("body-unnamed"), &own, &library),
            });
            gui.settle();
        }
    }
}
