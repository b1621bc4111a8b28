//! Charts.

use plotters::prelude::*;

use super::Picture;

const BLUE: RGBColor = RGBColor(0x00, 0x72, 0xB2);

pub struct Bar {
    pub label: String,
    pub value: f64,
}

/// Level bars, the first at the top.
pub fn bar_chart(title: &str, axis: &str, bars: &[Bar]) -> anyhow::Result<Picture> {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (1000, 130 + 34 * bars.len() as u32)).into_drawing_area();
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
    Ok(Picture { svg })
}
