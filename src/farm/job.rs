//! A farm, as the driver sees it.

use super::bound::counting_bound;
use super::field::{Field, Layout};
use super::first::{OpenRectangle, first_layout};
use super::plot::Plot;
use super::tidy::Tally;
use super::{Answer, model};
use crate::Grid;
use crate::run::{Bound, Encoding, Ending, Goal, Job, ModelSize, Window, adopt, improve_windows};
use gridwright_solver::{Budget, Stop};

pub(super) struct Farm<'a> {
    field: Field<'a>,
    rectangle: Option<OpenRectangle>,
    /// The most crops that counting allows.
    counted: usize,
}

impl<'a> Farm<'a> {
    pub fn new(plot: &'a Plot) -> Self {
        let field = Field::new(plot);
        Self { rectangle: OpenRectangle::find(&field), counted: counting_bound(&field), field }
    }

    /// The answer for a layout that keeps every rule.
    pub fn adopt(&self, layout: &Grid) -> Answer {
        adopt(self, Layout::read(&self.field, layout))
    }

    fn best_on_rectangle(&self, budget: &Budget) -> Option<(Layout, usize)> {
        let rectangle = self.rectangle.as_ref()?;
        let (mut layout, mut crops) = rectangle.pattern(&self.field)?;
        // The corners are the same small task at any size, so no limit is too tight for them.
        let budget = Budget { seed: budget.seed, ..Budget::default() };
        for corner in rectangle.corners() {
            let (improved, gain) = improve_windows(self, &[corner], layout, &budget);
            (layout, crops) = (improved, crops + gain as usize);
        }
        Some((layout, crops))
    }
}

impl Job for Farm<'_> {
    type Layout = Layout;
    type Key = model::Key;
    type Answer = Answer;

    const GOAL: Goal = Goal::Most;

    fn extent(&self) -> Window {
        self.field.extent.clone()
    }

    fn first_layout(&self, budget: &Budget) -> Option<(Layout, usize)> {
        self.best_on_rectangle(budget)
            .or_else(|| Some(first_layout(&self.field, self.counted, budget)))
    }

    fn cheap_bound(&self) -> Bound {
        let (crops, theorem) = match self.rectangle.as_ref().map(OpenRectangle::most_crops) {
            Some(crops) if crops <= self.counted => (crops, Some(OpenRectangle::THEOREM)),
            _ => (self.counted, None),
        };
        Bound { cost: Self::GOAL.cost(crops), theorem }
    }

    fn model_size(&self) -> ModelSize {
        model::size(&self.field)
    }

    fn influence(&self) -> Option<usize> {
        (!self.field.is_limited()).then(|| 2 * self.field.radius())
    }

    fn encode(
        &self,
        window: &Window,
        layout: Option<&Layout>,
        budget: &Budget,
    ) -> Result<Encoding<model::Key>, Stop> {
        model::encode(&self.field, window, layout.expect(ALWAYS), budget)
    }

    fn decode(&self, key: &model::Key, values: &[bool], layout: Option<Layout>) -> Layout {
        let mut layout = layout.expect(ALWAYS);
        model::decode(&self.field, key, values, &mut layout);
        layout
    }

    fn answer(&self, layout: Option<Layout>, ending: Ending) -> Answer {
        let (layout, _) = Tally::new(&self.field, layout.expect(ALWAYS)).tidied();
        let plot = self.field.plot;
        let mut grid = plot.symbols.map(|&symbol| if symbol == b'X' { b'.' } else { symbol });
        for (index, kind) in layout.items() {
            grid[self.field.cell(index)] = plot.kinds[kind].symbol();
        }
        Answer::new(plot, grid, &self.field.unmet, ending)
    }
}

const ALWAYS: &str = "a farm always has a first layout";
