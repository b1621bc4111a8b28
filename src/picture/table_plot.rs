//! A table's curves, side by side.

use itertools::Itertools;
use plotters::prelude::*;

use super::{Picture, shapes::printable};
use crate::table::Plot;

/// Okabe and Ito's, which colour-blind readers can tell apart, with grey in place of yellow.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0x88, 0x88, 0x88),
];
const PLOT_PIXELS: (u32, u32) = (820, 600);
const LEGEND_PIXELS: u32 = 150;

pub fn table_plot(title: &str, plots: &[Plot]) -> anyhow::Result<Picture> {
    let mut svg = String::new();
    let pixels = (PLOT_PIXELS.0 * plots.len() as u32, PLOT_PIXELS.1);
    let page = SVGBackend::with_string(&mut svg, pixels).into_drawing_area();
    page.fill(&WHITE)?;
    let areas = page.margin(12, 0, 0, 0).titled(&printable(title), ("sans-serif", 28))?.split_evenly((1, plots.len()));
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
    page.present()?;
    drop(page);
    Ok(Picture::of_svg(svg, pixels.1 as f32 / pixels.0 as f32))
}
