//! What a player must craft to build an answer.

use super::Answer;
use crate::formats::Output;

/// Each kind of item that has a recipe, with how many the answer needs beyond those that are owned.
pub fn to_craft(answer: &dyn Answer) -> Vec<(String, usize)> {
    let Output::Farm(farm, _) = answer.output() else { return Vec::new() };
    let kinds = farm.kinds.iter().zip(&farm.crafted);
    let crafted = kinds.filter(|(item, count)| **count > 0 && !item.recipe().is_empty());
    crafted.map(|(item, &count)| (item.name().to_owned(), count)).collect()
}
