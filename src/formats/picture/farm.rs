//! The scene of a farm's layout.

use super::scene::{Look, Scene, title};
use crate::farm::Answer;
use crate::formats::palette::{self, BLOCKED, CROP, NEUTRAL, POND, SOIL};

pub(in crate::formats) fn scene(answer: &Answer) -> Scene {
    let mut looks = vec![(Look::plain(CROP), "crop".to_owned())];
    for (kind, color) in answer.kinds.iter().zip(palette::items(&answer.kinds)) {
        let new = Look::lettered(color, kind.symbol());
        looks.push((new, kind.name().to_owned()));
        looks.push((Look { stands_out: true, ..new }, format!("{}, built", kind.name())));
    }
    let first_ground = looks.len() as u16;
    let ground = [
        (Look::plain(SOIL), "bare soil"),
        (Look::lettered(POND, b'~'), "natural water"),
        (Look::plain(NEUTRAL), "items only"),
        (Look::plain(BLOCKED), "blocked"),
    ];
    looks.extend(ground.map(|(look, label)| (look, label.to_owned())));

    let mut cells = answer.grid.map(|symbol| match symbol {
        b'~' => first_ground + 1,
        b'_' => first_ground + 2,
        b'#' => first_ground + 3,
        _ => first_ground,
    });
    cells.cells().filter(|&cell| answer.crops[cell]).for_each(|cell| cells[cell] = 0);
    for item in &answer.items {
        cells[item.cell] = 1 + 2 * item.kind as u16 + u16::from(item.built);
    }
    Scene::new(title(&answer.report, "crop", (cells.rows(), cells.cols())), cells, looks)
}
