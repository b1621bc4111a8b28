//! Counts the stars as they are won, and cheers when a challenge is first won in full.

use bevy::prelude::*;
use bevy_egui::egui::vec2;

use crate::game::{
    ScreenPass, ScreenSystems, Session, Shown,
    launcher::Launcher,
    library::Library,
    scenes::Arenas,
    screens::{Screen, add_dialog, close_up::CloseUp},
    sound::Sound,
    stars,
    theme::{self, Button, Gui, Row, icon},
    words::{word, word_with},
};

const WIDTH: f32 = 760.0;

/// With the winner's place on the screen.
#[derive(Resource)]
struct Triumph(usize);

pub(super) fn plugin(app: &mut App) {
    let is_watching = in_state(Screen::Breeding).or_else(in_state(Screen::CloseUp));
    app.add_systems(ScreenPass, count_stars.run_if(is_watching).in_set(ScreenSystems::Last));
    add_dialog::<Triumph, _>(app, show_triumph);
}

fn count_stars(
    mut commands: Commands,
    (gui, screen): (Res<Gui>, Res<State<Screen>>),
    (session, robots): (Option<Res<Session>>, Query<&Shown>),
    mut library: Library,
    mut seen: Local<u8>,
) {
    let Some((session, challenge)) = session.as_ref().and_then(|session| Some((session, session.game().challenge()?)))
    else {
        return;
    };
    let won = |shown: &Shown| {
        Some((shown.verdict.as_ref()?.stars_at(session.seconds_shown(shown.place)), std::cmp::Reverse(shown.place)))
    };
    let Some((stars, std::cmp::Reverse(winner))) = robots.iter().filter_map(won).max() else { return };
    if stars > std::mem::replace(&mut *seen, stars) {
        gui.cue(Sound::Star(stars));
    }
    if stars > library.folder.progress.stars_in(challenge) {
        let mut progress = library.folder.progress.clone();
        progress.win(challenge, stars);
        library.change_progress(progress);
        if usize::from(stars) == challenge.goal.stars.len() && *screen.get() == Screen::Breeding {
            commands.insert_resource(Triumph(winner));
        }
        gui.request_repaint();
    }
}

fn show_triumph(
    mut commands: Commands,
    gui: Res<Gui>,
    (triumph, session, arenas): (Res<Triumph>, Res<Session>, Arenas),
    mut launcher: Launcher,
) {
    let game = session.game();
    let Some(challenge) = game.challenge().filter(|_| triumph.0 < game.shown().robots.len()) else {
        return commands.remove_resource::<Triumph>();
    };
    let (winner, count) = (game.at_place(triumph.0), challenge.goal.stars.len());
    let next = arenas.challenges().skip_while(|other| other.goal.name != challenge.goal.name).nth(1);
    let is_closed = theme::dialog(&gui, "triumph", WIDTH, |ui| {
        let space = ui.allocate_space(vec2(WIDTH, 140.0)).1;
        stars::row(ui, space.center(), 130.0, (count as u8, count), 0.0);
        let mut title = Row(ui.allocate_space(vec2(WIDTH, 56.0)).1).middle(560.0);
        theme::badge(ui, title.left(56.0).center(), 26.0, winner.place, game.look(winner));
        theme::heading(ui, title.0, &word_with("triumph", "name", game.name(winner)), 38.0);
        let mut row = Row(ui.allocate_space(vec2(WIDTH, 110.0)).1);
        let width = (WIDTH - 2.0 * theme::GAP) / 3.0;
        let stays = Button::new(icon::ARROW_LEFT, word("carry-on")).put(ui, row.left(width));
        let looks = Button::new(icon::MAGNIFYING_GLASS_PLUS, word("see-winner")).put(ui, row.left(width));
        if looks {
            commands.insert_resource(CloseUp::of(winner, Screen::Breeding, &session, &mut launcher.backstage));
            launcher.next_screen.set(Screen::CloseUp);
        }
        let onward = next.map_or(Button::new(icon::HOUSE, word("home")), |next| {
            Button::new(stars::sign_of(next), word("next-challenge"))
        });
        let goes_on = onward.main().put(ui, row.0);
        match next {
            Some(next) if goes_on => launcher.take_up(next, Vec::new()),
            None if goes_on => launcher.next_screen.set(Screen::Start),
            _ => {}
        }
        stays || looks || goes_on
    });
    if is_closed {
        commands.remove_resource::<Triumph>();
    }
}
