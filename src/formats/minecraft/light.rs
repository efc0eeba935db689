//! Where a box of terrain is bright enough for a crop, from the sky above it and its own lamps.

use super::form::Form;
use super::terrain::Terrain;

const SKY: u8 = 15;
/// The least light in which wheat grows. Night does not count against the sky's.
pub(super) const FOR_WHEAT: u8 = 9;

/// The light in each block's place. It loses 1 with each step, and is not followed below
/// [`FOR_WHEAT`].
pub(super) fn levels(terrain: &Terrain, forms: &[Form]) -> Vec<u8> {
    let form = |at: usize| forms[usize::from(terrain.blocks[at])];
    let (width, area, volume) = (terrain.size[0], terrain.area(), terrain.blocks.len());
    let mut levels: Vec<u8> = (0..volume).map(|at| form(at).light).collect();
    for top in volume - area..volume {
        for at in (0..=top).rev().step_by(area).take_while(|&at| !form(at).is_opaque) {
            levels[at] = levels[at].max(SKY - u8::from(!form(at).shows_sky));
            if !form(at).shows_sky {
                break;
            }
        }
    }
    for level in (FOR_WHEAT + 1..=SKY).rev() {
        for at in 0..volume {
            if levels[at] != level {
                continue;
            }
            // Along each axis: the step between neighbors, and the span within which they lie.
            for (step, span) in [(1, width), (width, area), (area, volume)] {
                let before = (at % span >= step).then(|| at - step);
                let after = (at % span + step < span).then_some(at + step);
                for near in before.into_iter().chain(after).filter(|&near| !form(near).is_opaque) {
                    levels[near] = levels[near].max(level - 1);
                }
            }
        }
    }
    levels
}
