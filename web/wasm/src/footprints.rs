//! The cells that one item or piece covers, for the tool that draws it as built.

use serde::Deserialize;

/// Rows down and columns right of the first cell, row by row.
pub type Footprint = Vec<(isize, isize)>;

#[derive(Default, Deserialize)]
struct File {
    piece: Vec<Piece>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Piece {
    shape: Option<Shape>,
    turn: bool,
    mirror: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Shape {
    Text(String),
    Rows(Vec<String>),
}

pub fn rectangle((rows, cols): (usize, usize)) -> Footprint {
    (0..rows as isize).flat_map(|row| (0..cols as isize).map(move |col| (row, col))).collect()
}

/// Each way that each piece may lie, under rules that the library has accepted.
pub fn of_pieces(rules: &str) -> Vec<Vec<Footprint>> {
    toml::from_str::<File>(rules).unwrap_or_default().piece.iter().map(poses).collect()
}

fn poses(Piece { shape, turn, mirror }: &Piece) -> Vec<Footprint> {
    let text = match shape {
        None => "#".to_owned(),
        Some(Shape::Text(text)) => text.clone(),
        Some(Shape::Rows(rows)) => rows.join(" "),
    };
    let mut cells: Footprint = Vec::new();
    for (line, row) in text.split_whitespace().zip(0..) {
        let marks = line.chars().zip(0..).filter(|(symbol, _)| !".0".contains(*symbol));
        cells.extend(marks.map(|(_, col)| (row, col)));
    }
    let mut all = Vec::new();
    for _ in 0..=u8::from(*mirror) {
        for _ in 0..4 {
            cells.sort_unstable();
            let pose = cells.iter().map(|at| (at.0 - cells[0].0, at.1 - cells[0].1)).collect();
            if !all.contains(&pose) {
                all.push(pose);
            }
            cells.iter_mut().filter(|_| *turn).for_each(|at| *at = (at.1, -at.0));
        }
        cells.iter_mut().for_each(|at| at.1 = -at.1);
    }
    all
}
