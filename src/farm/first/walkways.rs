//! The first walkways under a trellis: a lane in every third row or column, and what joins them.

use crate::farm::field::Field;
use crate::farm::goals::CROPS;
use crate::farm::layout::Layout;
use crate::farm::routes::Routes;
use crate::farm::tally::Tally;
use crate::farm::tidy::Scored;
use gridwright_solver::Budget;

/// A lane serves the line of crops on either side of it.
const PERIOD: usize = 3;
/// On a larger plot, the first choice of lanes is about as good as any.
const CELLS_FOR_CHOICE: usize = 1 << 16;

/// A layout whose items cut no exit off, with the best lanes.
pub(in crate::farm) fn paved(field: &Field<'_>, layout: &Layout, budget: &Budget) -> Scored {
    let choices = if field.soil.len() > CELLS_FOR_CHOICE { 1 } else { 2 * PERIOD };
    let scored = (0..choices).map(|choice| {
        let is_lane = |index: usize| {
            let cell = field.cell(index);
            (if choice < PERIOD { cell.row } else { cell.col }) % PERIOD == (choice + 1) % PERIOD
        };
        let mut layout = layout.clone();
        layout.walkways = walkways(field, &layout, is_lane, budget);
        Tally::new(field, layout).settled()
    });
    scored.min_by_key(|scored| scored.costs[CROPS]).expect("there is a choice")
}

/// Starts with all open ground, and gives each cell over to a crop that can be spared, lanes last.
fn walkways(
    field: &Field<'_>,
    layout: &Layout,
    is_lane: impl Fn(usize) -> bool,
    budget: &Budget,
) -> Vec<bool> {
    let walks = field.walks.as_ref().expect("walkways start at a home");
    let open = walks.open(field, layout, |_| false);
    let (mut ways, mut routes) = (open.clone(), Routes::new(field));
    let mut order: Vec<usize> = (0..open.len()).filter(|&at| open[at] && field.soil[at]).collect();
    order.sort_by_key(|&at| (is_lane(at), usize::MAX - walks.distance(at)));
    for at in order {
        if routes.work > 1 << 20 && budget.exhausted().is_some() {
            break;
        }
        ways[at] = false;
        let is_stranded =
            |near: usize| open[near] && !ways[near] && !field.around(near).any(|way| ways[way]);
        ways[at] = field.around(at).any(is_stranded)
            || !routes.hold([at].into_iter(), [].into_iter(), |at| ways[at], |_| true);
    }
    ways
}
