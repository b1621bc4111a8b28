//! One robot, large: one on the screen, any ancestor, or one that was kept.

mod network;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Key, PointerButton, Rect, Ui, vec2};

use super::{Delivery, Screen, Teaching, add_screen, keep::Keeping, marks, sharing::SharingRobot};
use crate::{
    arena::{Arena, Space},
    breed::{Backstage, Game, Hint, Origin, RobotId},
    game::{
        Session, Shown, camera,
        playback::Playback,
        scenes::Scenes,
        session::Tap,
        sound::Sound,
        stage::{Appearance, Lead, Stage},
        stars::{Judge, Verdict},
        theme::{self, Button, Gui, Page, Row, TOOL, icon},
        words::{word, word_with},
    },
    random::Random,
    robot::Robot,
    sim::{Conditions, Entrant, Run},
};

const BRAIN_WIDTH: f32 = 440.0;

#[derive(Resource)]
pub struct CloseUp {
    robot: Robot,
    /// A kept robot is in no game.
    member: Option<RobotId>,
    arena: Arc<Arena>,
    run: Run,
    /// With what it would have done from the same start.
    parent: Option<(Robot, Run)>,
    judged: Option<(Judge, Verdict)>,
    playback: Playback,
    came_from: Screen,
    pub is_kept: bool,
}

impl CloseUp {
    /// It plays from the start, at the speed of the main screen.
    pub fn of(member: RobotId, came_from: Screen, session: &Session, backstage: &mut Backstage) -> Self {
        let (game, mut playback) = (session.game(), session.playback.clone());
        let generation = &game.generations()[member.generation];
        let (robot, arena) = (game.robot(member), game.arena_of(generation).clone());
        let run = game.runs_of(generation, backstage).swap_remove(member.place);
        // A favourite is the robot that it was, so its parent is further back.
        let mut line = std::iter::successors(Some(member), |later| game.parent(*later));
        let born = line.find(|id| !matches!(game.member(*id).origin, Origin::Favourite | Origin::Moved));
        let parent = born.and_then(|born| game.parent(born)).map(|parent| game.robot(parent)).and_then(|parent| {
            let entrant = Entrant {
                body: &parent.body,
                brain: &parent.brain,
                start: generation.start,
                seed: generation.noise_seed,
            };
            let run = backstage
                .ground(&arena, &parent.body)
                .simulation
                .run(&[entrant], Conditions::lasting(generation.seconds))
                .pop()?;
            Some((parent, run))
        });
        let judged = game.challenge_of(generation).map(Judge::new).map(|judge| {
            let verdict = judge.verdict(&run, judge.star_limits(game, generation, backstage)[member.place]);
            (judge, verdict)
        });
        playback.restart(run.seconds(), 1);
        Self {
            member: Some(member),
            parent,
            judged,
            playback,
            came_from,
            is_kept: false,
            ..Self::of_kept(robot, arena, run)
        }
    }

    /// A kept robot always shows the same trial.
    pub fn run_of_kept(robot: &Robot, arena: &Arc<Arena>, backstage: &mut Backstage) -> Option<Run> {
        let start = Space::of(arena).start(robot.body.radius, &mut Random::new(0));
        let entrant = Entrant { body: &robot.body, brain: &robot.brain, start, seed: 0 };
        let conditions = Conditions::lasting(arena.trial_s()).with_signals();
        backstage.ground(arena, &robot.body).simulation.run(&[entrant], conditions).pop()
    }

    pub fn of_kept(robot: Robot, arena: Arc<Arena>, run: Run) -> Self {
        let mut playback = Playback::default();
        playback.restart(run.seconds(), 1);
        Self {
            robot,
            member: None,
            arena,
            run,
            parent: None,
            judged: None,
            playback,
            came_from: Screen::MyRobots,
            is_kept: true,
        }
    }

    fn appearance(&self) -> Appearance<'_> {
        Appearance::of(&self.robot.body, self.robot.look())
    }

    fn show_arena(&self, gui: &Gui, ui: &Ui, stage: &mut Stage, space: Rect, shows_brain: bool) {
        let seconds = self.playback.seconds_for(0);
        let pose = self.run.at_time(seconds);
        camera::steer(gui, space, PointerButton::Primary, &mut stage.eye);
        let view = stage.world(space, &self.arena, Lead::of(pose, &self.robot.body));
        if let Some((judge, verdict)) = &self.judged {
            judge.show_markers(ui, stage, view, Some((verdict, seconds)));
        }
        if shows_brain {
            self.parent.iter().for_each(|(_, run)| stage.dotted_trail(view, run, network::PARENTS_TRAIL));
            stage.fields(view, &self.arena, pose, self.appearance().lit(self.run.readings_at(seconds)));
        }
        stage.run(view, self.appearance(), &self.run, seconds);
    }
}

pub(super) fn plugin(app: &mut App) {
    add_screen(app, Screen::CloseUp, show_close_up);
}

fn show_close_up(
    mut commands: Commands,
    gui: Res<Gui>,
    (mut session, mut close_up): (Option<ResMut<Session>>, ResMut<CloseUp>),
    (mut stage, mut backstage): (ResMut<Stage>, ResMut<Backstage>),
    (robots, scenes): (Query<(Entity, &Shown)>, Res<Scenes>),
    mut taps: MessageWriter<Tap>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut shows_brain: Local<bool>,
) {
    let before_s = close_up.playback.seconds_for(0);
    close_up.playback.advance(&gui);
    let seconds = close_up.playback.seconds_for(0);
    if close_up.run.at_time(seconds).blocked && !close_up.run.at_time(before_s).blocked {
        gui.cue(Sound::Bump);
    }
    let Page { mut ui, mut bar, body } = gui.page();
    let mut body = Row(body);
    let mut side = Row(body.right(theme::WIDE_SIDE_WIDTH));
    close_up.playback.controls(&gui, &mut ui, Row(body.bottom(TOOL.y)));
    if *shows_brain {
        let parent = close_up.parent.as_ref().map(|(parent, _)| parent);
        network::show(
            &gui,
            &ui,
            &mut stage,
            body.right(BRAIN_WIDTH),
            (&close_up.robot, parent),
            &close_up.run,
            seconds,
        );
    }
    close_up.show_arena(&gui, &ui, &mut stage, body.0, *shows_brain);

    if gui.back_button(&ui, &mut bar) {
        next_screen.set(close_up.came_from);
    }
    bar.left(20.0);
    camera::buttons(&mut commands, &gui, &ui, &mut bar, &mut stage.eye);
    *shows_brain ^= Button::new(icon::BRAIN, word("see-it-think")).selected(*shows_brain).put(&ui, bar.left(260.0))
        || gui.key(Key::B);

    let in_game = session.as_mut().zip(close_up.member);
    if let Some((session, member)) = &in_game {
        close_up.robot.name = session.game().name(*member);
    }
    if Button::new(icon::LEGO, word("to-brick")).coloured(theme::SKY).put(&ui, side.bottom(80.0)) {
        next_screen.set(Delivery::begin(
            &mut commands,
            close_up.robot.clone(),
            &close_up.arena,
            Screen::CloseUp,
            &scenes,
        ));
    }
    let lit = close_up.appearance().lit(close_up.run.readings_at(seconds));
    let Some((session, member)) = in_game else {
        if Button::new(icon::SHARE_FAT, word("share")).put(&ui, bar.right(140.0)) {
            commands.insert_resource(SharingRobot(close_up.robot.clone(), close_up.arena.clone()));
        }
        portrait_card(&ui, &mut stage, side.0, &close_up.robot.name, lit, None);
        return;
    };
    let (game, is_on_screen) = (session.game(), close_up.came_from == Screen::Breeding);
    let mut row = Row(side.bottom(92.0));
    if is_on_screen && Button::new(icon::GRADUATION_CAP, word("teach")).put(&ui, row.left(140.0)) {
        commands.insert_resource(Teaching::of(member.place, game));
        next_screen.set(Screen::Teaching);
    }
    let (sign, label) = if close_up.is_kept { (icon::CHECK, "kept") } else { (icon::TREASURE_CHEST, "keep") };
    if Button::new(sign, word(label)).enabled(!close_up.is_kept).hinted(Hint::Keep).put(&ui, row.0) {
        commands.insert_resource(Keeping::of(member, game));
    }
    let (sign, label) = if is_on_screen { (icon::HEART, "pick") } else { (icon::GIT_BRANCH, "branch") };
    let is_chosen =
        Button::new(sign, word(label)).coloured(theme::AMBER).put(&ui, side.bottom(80.0)) || gui.key(Key::Enter);
    let mut about = portrait_card(&ui, &mut stage, side.0, &close_up.robot.name, lit, Some((game, member)));
    let parent = close_up.parent.as_ref().map(|(parent, _)| word_with("child-of", "name", &*parent.name));
    theme::heading(&ui, about.bottom(26.0), &parent.unwrap_or_default(), 20.0);
    if let Some((_, verdict)) = &close_up.judged {
        verdict.show(&ui, about.left(120.0).center(), 36.0, seconds, false);
    }
    theme::hearts(&ui, about.0.center(), 36.0, if is_on_screen { game.picks.shares(member.place) } else { 0 });

    let count = game.generations()[member.generation].robots.len();
    let mut other = gui.digit().filter(|other| *other < count);
    for (sign, label, step) in [(icon::CARET_RIGHT, "next", 1), (icon::CARET_LEFT, "previous", count - 1)] {
        if Button::new(sign, word(label)).put(&ui, bar.right(140.0)) {
            other = Some((member.place + step) % count);
        }
    }
    if let Some(place) = other {
        *close_up = CloseUp::of(RobotId { place, ..member }, close_up.came_from, session, &mut backstage);
    }
    if is_chosen && is_on_screen {
        taps.write_batch(
            robots.iter().filter(|(_, shown)| shown.place == member.place).map(|(entity, _)| Tap::Pick(entity)),
        );
    } else if is_chosen {
        session.change().branch_from(member);
        next_screen.set(Screen::Breeding);
    }
}

/// A robot's name and picture and, if it is in a game, its number and marks. Returns the space left below them.
pub fn portrait_card(
    ui: &Ui,
    stage: &mut Stage,
    card: Rect,
    name: &str,
    appearance: Appearance,
    member: Option<(&Game, RobotId)>,
) -> Row {
    stage.plate(card, theme::CARD);
    let mut space = Row(card.shrink(14.0));
    let mut title = Row(space.top(44.0));
    let mat = space.top((space.0.height() - 76.0).min(space.0.width()));
    stage.plate(mat, theme::STUDIO);
    stage.portrait(mat.shrink(0.1 * mat.height()), appearance);
    if let Some((game, robot)) = member {
        theme::badge(ui, title.left(48.0).center(), 22.0, robot.place, appearance.paint);
        marks::draw(ui, mat.left_top() + vec2(22.0, 22.0), 17.0, game, robot);
        marks::ring_changes(ui, stage, mat.shrink(0.1 * mat.height()), game, robot);
    }
    theme::heading(ui, title.0, name, 30.0);
    space
}
