//! Bar charts and line charts.

use plotters::{coord::Shift, prelude::*};

use super::{Picture, shapes::printable};

/// Okabe and Ito's, which colour-blind readers can tell apart, with grey in place of yellow.
pub(super) const COLOURS: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xB2),
    RGBColor(0xD5, 0x5E, 0x00),
    RGBColor(0x00, 0x9E, 0x73),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0xCC, 0x79, 0xA7),
    RGBColor(0xE6, 0x9F, 0x00),
    RGBColor(0x56, 0xB4, 0xE9),
    RGBColor(0x88, 0x88, 0x88),
];

pub struct Bar {
    pub label: String,
    pub value: f64,
}

/// Level bars, the first at the top.
pub fn bar_chart(title: &str, axis: &str, bars: &[Bar]) -> anyhow::Result<Picture> {
    plotted((1000, 130 + 34 * bars.len() as u32), |page| {
        let longest = bars.iter().map(|bar| bar.value).fold(1.0, f64::max);
        let last = bars.len().saturating_sub(1);
        let mut chart = ChartBuilder::on(page)
            .caption(title, ("sans-serif", 28))
            .margin(16)
            .x_label_area_size(50)
            .y_label_area_size(340)
            .build_cartesian_2d(0.0..longest * 1.05, (0..last).into_segmented())?;
        let label = |place: &SegmentValue<usize>| match place {
            SegmentValue::CenterOf(place) => {
                bars.iter().rev().nth(*place).map(|bar| bar.label.clone()).unwrap_or_default()
            }
            _ => String::new(),
        };
        chart
            .configure_mesh()
            .disable_y_mesh()
            .light_line_style(TRANSPARENT)
            .y_labels(bars.len())
            .y_label_formatter(&label)
            .x_desc(axis)
            .label_style(("sans-serif", 19))
            .draw()?;
        let values = bars.iter().rev().enumerate().map(|(place, bar)| (place, bar.value));
        chart.draw_series(Histogram::horizontal(&chart).style(COLOURS[0].filled()).margin(5).data(values))?;
        Ok(())
    })
}

/// One line for each named series, whose values are for 1, 2, 3 and so on.
pub fn line_chart(title: &str, [x_axis, y_axis]: [&str; 2], lines: &[(&str, Vec<f32>)]) -> anyhow::Result<Picture> {
    plotted((1000, 600), |page| {
        let values = || lines.iter().flat_map(|(_, values)| values.iter().copied());
        let (low, high) = (values().fold(f32::MAX, f32::min), values().fold(f32::MIN, f32::max));
        let margin = (0.05 * (high - low)).max(1e-3 * high.abs()).max(1e-6);
        let longest = lines.iter().map(|(_, values)| values.len()).max().unwrap_or(0);
        let mut chart = ChartBuilder::on(page)
            .caption(printable(title), ("sans-serif", 28))
            .margin(24)
            .x_label_area_size(56)
            .y_label_area_size(80)
            .build_cartesian_2d(0..longest, f64::from(low - margin)..f64::from(high + margin))?;
        let mut mesh = chart.configure_mesh();
        // Adding zero turns -0 into 0.
        let plain = |value: &f64| ((value * 1e6).round() / 1e6 + 0.0).to_string();
        mesh.y_label_formatter(&plain);
        mesh.light_line_style(TRANSPARENT).x_desc(x_axis).y_desc(y_axis).label_style(("sans-serif", 19)).draw()?;
        for ((name, values), colour) in lines.iter().zip(COLOURS.iter().cycle()) {
            let (style, points) = (colour.stroke_width(2), (1..).zip(values.iter().copied().map(f64::from)));
            chart
                .draw_series(LineSeries::new(points, style))?
                .label(*name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        let mut legend = chart.configure_series_labels();
        legend
            .position(SeriesLabelPosition::LowerRight)
            .label_font(("sans-serif", 19))
            .background_style(WHITE)
            .draw()?;
        Ok(())
    })
}

/// What `draw` makes of a white page of that width and height.
pub(super) fn plotted(
    pixels: (u32, u32),
    draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> anyhow::Result<()>,
) -> anyhow::Result<Picture> {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, pixels).into_drawing_area();
    page.fill(&WHITE)?;
    draw(&page)?;
    page.present()?;
    drop(page);
    Ok(Picture::of_svg(svg, pixels.1 as f32 / pixels.0 as f32))
}
