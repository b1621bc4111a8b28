//! Fitness, and each sensor's share of the budget, over the generations.

use bevy_egui::egui::{self, Align2, Color32, Rect, Ui};
use egui_plot::{Line, Plot, PlotPoint, PlotUi, Text, VLine};
use itertools::Itertools;

use super::{colour_of, name_of, senses::sensor_colour};
use crate::{
    game::{
        stage::Stage,
        theme::{self, Row},
        words::{word, word_with},
    },
    lab::{Run, SENSORS, Standing},
};

/// So many of the sensors with the largest shares have their numbers beside their curves.
const SENSORS_NAMED: usize = 3;

pub fn show(ui: &mut Ui, stage: &mut Stage, space: Rect, run: &Run, plotted: usize, generation: usize) {
    let (species, mut space) = (run.plan().task.species(), Row(space));
    let mut chart = |rect: Rect, title: &str, top: f64, curves: &dyn Fn(&mut PlotUi)| {
        stage.plate(rect, theme::CARD);
        let mut inside = Row(rect.shrink(10.0));
        theme::heading(ui, inside.top(24.0), title, 24.0);
        ui.scope_builder(egui::UiBuilder::new().max_rect(inside.0), |ui| {
            ui.style_mut().text_styles.insert(egui::TextStyle::Body, theme::text_font(15.0));
            let plot = Plot::new(title).allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false);
            let plot = plot
                .allow_axis_zoom_drag(false)
                .show_background(false)
                .show_x(false)
                .show_y(false)
                .y_axis_min_width(34.0);
            plot.show(ui, |plot| {
                // Room on the right for the curves' names.
                plot.set_plot_bounds_x(0.0..=1.25 * f64::from(run.lab().experiment().generations));
                plot.set_plot_bounds_y(-0.03 * top..=1.05 * top);
                plot.vline(VLine::new("", generation as f64 + 1.0).color(theme::FAINT_TEXT));
                curves(plot);
            });
        });
    };

    chart(space.top((space.0.height() - theme::GAP) / 2.0), &word("fitness"), 1.0, &|plot| {
        for species in species {
            let colour = theme::colour(colour_of(*species)).lerp_to_gamma(theme::TEXT, 0.4);
            curve(plot, run.history(*species), |standing| standing.mean, colour, Some(name_of(*species)));
        }
    });
    let history = run.history(species[plotted]);
    let largest = history.iter().flat_map(|standing| standing.dependence).fold(0.2, f32::max);
    chart(space.0, &word_with("dependence", "who", name_of(species[plotted])), largest.into(), &|plot| {
        let share_now = |sensor: &usize| history.last().map_or(0.0, |standing| standing.dependence[*sensor]);
        for (rank, sensor) in (0..SENSORS).sorted_by(|a, b| share_now(a).total_cmp(&share_now(b))).enumerate() {
            // Each is set in further than the last, so that none hides another.
            let name =
                (rank + SENSORS_NAMED).checked_sub(SENSORS).map(|step| format!("{:1$}{2}", "", 5 * step, sensor + 1));
            curve(plot, history, |standing| standing.dependence[sensor], sensor_colour(sensor), name);
        }
    });
}

fn curve(
    plot: &mut PlotUi,
    history: &[Standing],
    value: impl Fn(&Standing) -> f32,
    colour: Color32,
    name: Option<String>,
) {
    let points: Vec<[f64; 2]> =
        (1_u32..).zip(history).map(|(number, standing)| [number.into(), value(standing).into()]).collect();
    let end = points.last().copied();
    plot.line(Line::new("", points).color(colour).width(if name.is_some() { 2.5_f32 } else { 1.2 }));
    if let Some(([x, y], name)) = end.zip(name) {
        let name = egui::RichText::new(format!(" {name}")).size(17.0).color(colour);
        plot.text(Text::new("", PlotPoint::new(x, y), name).anchor(Align2::LEFT_CENTER));
    }
}
