//! A table's curves, side by side.

use itertools::Itertools;
use plotters::prelude::*;

use super::{
    Picture,
    chart::{COLOURS, plotted},
    shapes::printable,
};
use crate::table::Plot;

const PLOT_PIXELS: (u32, u32) = (820, 600);
const LEGEND_PIXELS: u32 = 150;

pub fn table_plot(title: &str, plots: &[Plot]) -> anyhow::Result<Picture> {
    plotted((PLOT_PIXELS.0 * plots.len() as u32, PLOT_PIXELS.1), |page| {
        let areas =
            page.margin(12, 0, 0, 0).titled(&printable(title), ("sans-serif", 28))?.split_evenly((1, plots.len()));
        for (plot, area) in plots.iter().zip(areas) {
            let (area, legend) = area.split_horizontally(PLOT_PIXELS.0 - LEGEND_PIXELS);
            let values = plot.curves.iter().flat_map(|(_, values)| values.iter().copied());
            let (low, high) = values.chain([0.0, 1.0]).minmax().into_option().unwrap_or_default();
            let mut chart = ChartBuilder::on(&area)
                .caption(&plot.title, ("sans-serif", 21))
                .margin(16)
                .x_label_area_size(56)
                .y_label_area_size(76)
                .build_cartesian_2d(plot.xs[0]..plot.xs[plot.xs.len() - 1], low..high + 0.02 * (high - low))?;
            // Adding zero turns -0 into 0.
            let plain = |value: &f32| ((value * 1e3).round() / 1e3 + 0.0).to_string();
            let mut mesh = chart.configure_mesh();
            mesh.x_label_formatter(&plain).y_label_formatter(&plain).x_desc(plot.x_name).y_desc(plot.y_name);
            mesh.light_line_style(TRANSPARENT).label_style(("sans-serif", 18)).draw()?;
            let pitch = (PLOT_PIXELS.1 as i32 - 140) / plot.curves.len().max(16) as i32;
            for (((name, values), colour), rank) in plot.curves.iter().zip(COLOURS.iter().cycle()).zip(0..) {
                let (style, y) = (colour.stroke_width(2), 56 + rank * pitch);
                chart.draw_series(LineSeries::new(plot.xs.iter().copied().zip(values.iter().copied()), style))?;
                legend.draw(&PathElement::new([(0, y + pitch / 4), (20, y + pitch / 4)], style))?;
                legend.draw(&Text::new(name.as_str(), (26, y), ("sans-serif", pitch.min(18))))?;
            }
        }
        Ok(())
    })
}
