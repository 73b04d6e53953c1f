//! A table of timings as a dot plot. The axis is logarithmic, as timings span several orders of
//! magnitude, and on such an axis the length of a bar would mean nothing.

use std::error::Error;
use std::path::PathBuf;

use clap::Args;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Cell, Table};
use crate::files;
use crate::messages::printable;
use crate::outcome::{Failure, Result};

// Sizes in pixels.
const FONT: i32 = 14;
const LINE: i32 = 20;
const CHARACTER: i32 = 8;
const DOT: i32 = 4;
const LANE: i32 = 13;
const MARGIN: i32 = 16;
const AXIS_HEIGHT: i32 = 44;
const CHART_WIDTH: i32 = 720;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

type Drawn = std::result::Result<(), Box<dyn Error>>;
type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// The `--plot` of every command that prints timings.
#[derive(Args)]
pub struct PlotOption {
    /// Also draw the timings in this file
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

/// The names of the columns to draw.
pub struct Axes {
    /// Each of its values gets a band.
    pub label: &'static str,
    /// Each of its values gets a colour, and a lane in every band.
    pub series: &'static str,
    pub time: &'static str,
}

impl PlotOption {
    /// Refuses a bad path before anything is timed.
    pub fn check(&self) -> Result<()> {
        let Some(path) = &self.plot else { return Ok(()) };
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            let name = path.display();
            return Err(Failure::new(format!("--plot writes SVG, so {name} must end in .svg")));
        }
        files::check_writable(path)
    }

    pub fn draw(&self, table: &Table, axes: &Axes) -> Result<()> {
        let Some(path) = &self.plot else { return Ok(()) };
        files::write_atomically(path, svg(table, axes)?.as_bytes())
    }
}

pub(super) fn svg(table: &Table, axes: &Axes) -> Result<String> {
    let mut svg = String::new();
    Plot::new(table, axes)
        .draw(&mut svg)
        .map_err(|error| Failure::new(format!("cannot draw the plot: {error}")))?;
    Ok(svg)
}

#[derive(Default)]
struct Plot {
    labels: Vec<String>,
    series: Vec<String>,
    dots: Vec<Dot>,
    unit: &'static str,
    notes: Vec<String>,
}

struct Dot {
    label: usize,
    series: usize,
    time: f64,
}

impl Plot {
    fn new(table: &Table, axes: &Axes) -> Self {
        let notes = table.context.iter().map(|line| printable(line)).collect();
        let mut plot = Self { unit: axes.time, notes, ..Self::default() };
        for row in &table.rows {
            let cell = |name| table.columns.iter().position(|c| c == name).map(|index| &row[index]);
            if let (Some(label), Some(series), Some(&Cell::Real(time))) =
                (cell(axes.label), cell(axes.series), cell(axes.time))
                && time > 0.0
                && time.is_finite()
            {
                let (label, series) =
                    (index_in(&mut plot.labels, label), index_in(&mut plot.series, series));
                plot.dots.push(Dot { label, series, time });
            }
        }
        plot
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let times = || self.dots.iter().map(|dot| dot.time);
        let least = times().reduce(f64::min).ok_or("the table has no timings")?;
        // The room on the right is for the figure beside the last dot.
        let decades = least.log10().floor()..(times().fold(least, f64::max).log10() + 0.4).ceil();

        let band = LANE * self.series.len() as i32 + 2 * DOT;
        let (left, top) = (2 * MARGIN + width_of(&self.labels), MARGIN);
        let (right, bottom) = (left + CHART_WIDTH, top + band * self.labels.len() as i32);
        let notes_top = bottom.max(top + LINE * self.series.len() as i32) + AXIS_HEIGHT + LINE;
        let width = (right + 3 * MARGIN + width_of(&self.series)).max(width_of(&self.notes));
        let height = notes_top + LINE * self.notes.len() as i32;
        let canvas =
            SVGBackend::with_string(svg, (width as u32, height as u32)).into_drawing_area();
        canvas.fill(&WHITE)?;

        for (index, label) in self.labels.iter().enumerate() {
            let y = top + band * index as i32;
            if index % 2 == 0 {
                let shade = RGBColor(243, 243, 243).filled();
                canvas.draw(&Rectangle::new([(MARGIN / 2, y), (right, y + band)], shade))?;
            }
            write(&canvas, label, (MARGIN, y + band / 2), FONT)?;
        }

        let area = canvas.clone().shrink((left, top), (CHART_WIDTH, bottom - top + AXIS_HEIGHT));
        let mut chart = ChartBuilder::on(&area)
            .x_label_area_size(AXIS_HEIGHT)
            .build_cartesian_2d(decades.start as i32..decades.end as i32, 0..1)?;
        chart
            .configure_mesh()
            .disable_y_mesh()
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .x_labels(20)
            .x_label_formatter(&|&decade| 10f64.powi(decade).to_string())
            .x_desc(format!("{} (logarithmic)", self.unit))
            .label_style(("sans-serif", FONT))
            .draw()?;

        for dot in &self.dots {
            let share = (dot.time.log10() - decades.start) / (decades.end - decades.start);
            let x = left + (share * f64::from(CHART_WIDTH)) as i32;
            let y = top + band * dot.label as i32 + DOT + LANE * dot.series as i32 + LANE / 2;
            mark(&canvas, dot.series, &Cell::Real(dot.time).readable(), (x, y), FONT - 2)?;
        }
        for (index, name) in self.series.iter().enumerate() {
            mark(&canvas, index, name, (right + MARGIN, top + LINE * index as i32 + DOT), FONT)?;
        }
        for (index, note) in self.notes.iter().enumerate() {
            write(&canvas, note, (MARGIN, notes_top + LINE * index as i32), FONT)?;
        }
        Ok(canvas.present()?)
    }
}

/// Adds the cell's text to `names` if it is new.
fn index_in(names: &mut Vec<String>, cell: &Cell) -> usize {
    let name = printable(&cell.readable());
    names.iter().position(|known| *known == name).unwrap_or_else(|| {
        names.push(name);
        names.len() - 1
    })
}

/// An estimate, since the viewer picks the font.
fn width_of(texts: &[String]) -> i32 {
    CHARACTER * texts.iter().map(|text| text.chars().count()).max().unwrap_or(0) as i32
}

/// A dot of a series, with text beside it.
fn mark(canvas: &Canvas, series: usize, text: &str, (x, y): (i32, i32), size: i32) -> Drawn {
    canvas.draw(&Circle::new((x, y), DOT, COLOURS[series % COLOURS.len()].filled()))?;
    write(canvas, text, (x + 2 * DOT, y), size)
}

fn write(canvas: &Canvas, text: &str, start: (i32, i32), size: i32) -> Drawn {
    let style = TextStyle::from(("sans-serif", size)).pos(Pos::new(HPos::Left, VPos::Center));
    Ok(canvas.draw_text(text, &style, start)?)
}
