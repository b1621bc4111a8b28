//! Charts.

use plotters::prelude::*;

use super::{Picture, shapes::printable};

const BLUE: RGBColor = RGBColor(0x00, 0x72, 0xB2);
const ORANGE: RGBColor = RGBColor(0xD5, 0x5E, 0x00);

pub struct Bar {
    pub label: String,
    pub value: f64,
}

/// Level bars, the first at the top.
pub fn bar_chart(title: &str, axis: &str, bars: &[Bar]) -> anyhow::Result<Picture> {
    let mut svg = String::new();
    let pixels = (1000, 130 + 34 * bars.len() as u32);
    let page = SVGBackend::with_string(&mut svg, pixels).into_drawing_area();
    page.fill(&WHITE)?;
    let longest = bars.iter().map(|bar| bar.value).fold(1.0, f64::max);
    let last = bars.len().saturating_sub(1);
    let mut chart = ChartBuilder::on(&page)
        .caption(title, ("sans-serif", 28))
        .margin(16)
        .x_label_area_size(50)
        .y_label_area_size(340)
        .build_cartesian_2d(0.0..longest * 1.05, (0..last).into_segmented())?;
    let label = |place: &SegmentValue<usize>| match place {
        SegmentValue::CenterOf(place) => bars.iter().rev().nth(*place).map(|bar| bar.label.clone()).unwrap_or_default(),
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
    chart.draw_series(Histogram::horizontal(&chart).style(BLUE.filled()).margin(5).data(values))?;
    page.present()?;
    drop((chart, page));
    Ok(Picture::of_svg(svg, pixels.1 as f32 / pixels.0 as f32))
}

/// One line for each named series, whose values are for 1, 2, 3 and so on.
pub fn line_chart(title: &str, [x_axis, y_axis]: [&str; 2], lines: &[(&str, Vec<f32>)]) -> anyhow::Result<Picture> {
    let mut svg = String::new();
    let pixels = (1000, 600);
    let page = SVGBackend::with_string(&mut svg, pixels).into_drawing_area();
    page.fill(&WHITE)?;
    let values = || lines.iter().flat_map(|(_, values)| values.iter().copied());
    let (low, high) = (values().fold(f32::MAX, f32::min), values().fold(f32::MIN, f32::max));
    let margin = (0.05 * (high - low)).max(1e-3 * high.abs()).max(1e-6);
    let longest = lines.iter().map(|(_, values)| values.len()).max().unwrap_or(0);
    let mut chart = ChartBuilder::on(&page)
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
    for ((name, values), colour) in lines.iter().zip([BLUE, ORANGE].into_iter().cycle()) {
        let (style, points) = (colour.stroke_width(2), (1..).zip(values.iter().copied().map(f64::from)));
        chart
            .draw_series(LineSeries::new(points, style))?
            .label(*name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::LowerRight).label_font(("sans-serif", 19)).background_style(WHITE).draw()?;
    page.present()?;
    drop((chart, page));
    Ok(Picture::of_svg(svg, pixels.1 as f32 / pixels.0 as f32))
}
