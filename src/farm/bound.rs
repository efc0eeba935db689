//! A bound by counting: each item serves only so many cells, and most displace a crop.

use super::field::{Field, count};

/// No layout grows more crops than this.
pub(super) fn counting_bound(field: &Field<'_>) -> usize {
    let soil = count(&field.soil);
    let free_sites = field.sites.iter().zip(&field.soil).filter(|&(&site, &soil)| site & !soil);
    let free_sites = free_sites.count();
    let served: Vec<usize> = field.needs().map(|need| soil - field.lacking(need)).collect();
    let is_possible = |crops: usize| {
        let items = |need| fewest_items(field, need, crops.saturating_sub(served[need]));
        let items: Option<usize> = field.needs().map(items).sum();
        items.is_some_and(|items| crops + items.saturating_sub(free_sites) <= soil)
    };
    let (mut possible, mut impossible) = (0, soil + 1);
    while impossible - possible > 1 {
        let middle = possible.midpoint(impossible);
        *(if is_possible(middle) { &mut possible } else { &mut impossible }) = middle;
    }
    possible
}

/// The fewest items whose reaches add up to `cells`, if the stock allows it at all.
fn fewest_items(field: &Field<'_>, need: usize, mut cells: usize) -> Option<usize> {
    let mut items = 0;
    for kind in field.kinds_for(need).map(|kind| &field.kinds[kind]) {
        let used = cells.div_ceil(kind.reach.area()).min(kind.spare.unwrap_or(usize::MAX));
        cells = cells.saturating_sub(used * kind.reach.area());
        items += used;
    }
    (cells == 0).then_some(items)
}
