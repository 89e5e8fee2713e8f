//! Charts as SVG.

use anyhow::Result;
use plotters::prelude::*;
use std::{ops::Range, path::Path};

const COLOURS: [RGBColor; 4] =
    [RGBColor(31, 110, 190), RGBColor(215, 100, 20), RGBColor(40, 140, 80), RGBColor(130, 80, 170)];

pub struct Chart<'a> {
    pub title: &'a str,
    pub x_label: &'a str,
    pub y_label: &'a str,
}

type Area<'a, 'b> = ChartContext<
    'a,
    SVGBackend<'b>,
    Cartesian2d<plotters::coord::types::RangedCoordf64, plotters::coord::types::RangedCoordf64>,
>;

impl Chart<'_> {
    /// One named line for each series of points.
    pub fn lines(&self, path: &Path, series: &[(&str, Vec<(f64, f64)>)]) -> Result<()> {
        let points = || series.iter().flat_map(|(_, points)| points);
        let (x, y) = (span(points().map(|point| point.0)), span(points().map(|point| point.1)));
        // The legend takes the right-hand corner that has fewer points.
        let share = |value: f64, range: &Range<f64>| (value - range.start) / (range.end - range.start);
        let heights = || points().filter(|point| share(point.0, &x) > 0.6).map(|point| share(point.1, &y));
        let is_top_busy = heights().filter(|&height| height > 0.8).count()
            > heights().filter(|&height| height < 0.2).count();
        let corner =
            if is_top_busy { SeriesLabelPosition::LowerRight } else { SeriesLabelPosition::UpperRight };
        self.draw(path, x, y, None, |area| {
            for ((name, points), colour) in series.iter().zip(COLOURS.into_iter().cycle()) {
                let style = colour.stroke_width(2);
                area.draw_series(LineSeries::new(points.iter().copied(), style))?
                    .label(*name)
                    .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
            }
            let mut legend = area.configure_series_labels();
            Ok(legend.position(corner).label_font(("sans-serif", 16)).background_style(WHITE).draw()?)
        })
    }

    /// Bars of `width`, given as centre and height.
    pub fn histogram(&self, path: &Path, bars: &[(f64, f64)], width: f64) -> Result<()> {
        let x = span(bars.iter().flat_map(|bar| [bar.0 - width, bar.0 + width]));
        let y = 0.0..span(bars.iter().map(|bar| bar.1)).end;
        self.draw(path, x, y, None, |area| {
            area.draw_series(bars.iter().map(|&(x, y)| {
                Rectangle::new([(x - 0.45 * width, 0.0), (x + 0.45 * width, y)], COLOURS[0].filled())
            }))?;
            Ok(())
        })
    }

    /// One named bar for each (low, value, high), with its range as a whisker.
    pub fn ranges(&self, path: &Path, bars: &[(String, [f64; 3])]) -> Result<()> {
        let names: Vec<&str> = bars.iter().map(|(name, _)| name.as_str()).collect();
        let y = span(bars.iter().flat_map(|(_, values)| *values).chain([0.0]));
        self.draw(path, -0.6..bars.len() as f64 - 0.4, y, Some(&names), |area| {
            for (index, &(_, [low, value, high])) in bars.iter().enumerate() {
                let x = index as f64;
                area.draw_series([Rectangle::new(
                    [(x - 0.3, 0.0), (x + 0.3, value)],
                    COLOURS[0].mix(0.7).filled(),
                )])?;
                area.draw_series([PathElement::new([(x, low), (x, high)], BLACK.stroke_width(2))])?;
            }
            Ok(())
        })
    }

    fn draw(
        &self,
        path: &Path,
        x: Range<f64>,
        y: Range<f64>,
        names: Option<&[&str]>,
        content: impl for<'a> FnOnce(&mut Area<'a, 'a>) -> Result<()>,
    ) -> Result<()> {
        let mut svg = String::new();
        {
            let root = SVGBackend::with_string(&mut svg, (800, 440)).into_drawing_area();
            root.fill(&WHITE)?;
            let mut area = ChartBuilder::on(&root)
                .caption(self.title, ("sans-serif", 22))
                .margin(16)
                .x_label_area_size(48)
                .y_label_area_size(80)
                .build_cartesian_2d(x, y)?;
            let label = |x: &f64| match names {
                Some(names) if (x - x.round()).abs() < 1e-6 => {
                    names.get(x.round() as usize).unwrap_or(&"").to_string()
                }
                Some(_) => String::new(),
                None => format!("{}", (x * 1000.0).round() / 1000.0),
            };
            area.configure_mesh()
                .x_desc(self.x_label)
                .y_desc(self.y_label)
                .x_labels(names.map_or(10, |names| 2 * names.len() + 2))
                .x_label_formatter(&label)
                .label_style(("sans-serif", 15))
                .max_light_lines(0)
                .disable_x_mesh()
                .draw()?;
            content(&mut area)?;
            root.present()?;
        }
        crate::files::write(path, svg.as_bytes())
    }
}

fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) =
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    if low > high {
        return 0.0..1.0;
    }
    let margin = ((high - low) * 0.04).max(1e-9);
    (if low == 0.0 { low } else { low - margin })..high + margin
}
