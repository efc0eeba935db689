//! Simulated annealing over whole items (Kirkpatrick, Gelatt and Vecchi, 1983).
//!
//! The solver flips single choices, and cannot see that forty sprinklers would pack closer to home.
//! This search moves, pushes and swaps items, under one energy that blends the goals. Each heat
//! draws its own blend, and keeps the best layout that it passed by the goals' true ranking, with
//! the more planned look among equals. It finds layouts and proves nothing.

mod board;
mod descent;
mod moves;

pub(super) use descent::descend;

use super::field::Field;
use super::goals::{self, BY_HAND, CRAFTED, CROPS, Costs, DISTANCE, GOALS, ITEMS, MOVED, Totals};
use super::layout::Layout;
use super::tally::Tally;
use super::tidy::Scored;
use super::watering::Thirst;
use crate::grid::Window;
use board::{Board, Change};
use fastrand::Rng;
use gridwright_solver::{Budget, on_threads};
use moves::Mover;
use std::sync::Mutex;

/// The stages in which a heat cools. The budget is looked at after each.
const STAGES: u64 = 64;
/// With more items than this, one heat cannot settle them all, and only windows are heated.
const MOST_IN_A_HEAT: usize = 400;
/// The work of a window's heat, for each pair of items in it.
const WORK_PER_PAIR: u64 = 100_000;
/// The most work of one heat of the whole plot.
const LONGEST_HEAT: u64 = 1_000_000_000;
/// Below this much work, further threads cost more than they bring.
const WORK_FOR_THREADS: u64 = 10_000_000;

/// Less is better: the goals, and then the look.
type Rank = (Costs, i64);

pub(super) struct Annealing<'a> {
    pub field: &'a Field<'a>,
    pub start: &'a Scored,
    /// Per goal: whether the start is known to be best in it and in those before.
    pub is_settled: [bool; GOALS],
    pub budget: &'a Budget,
    pub work: u64,
    pub seed: u64,
}

impl Annealing<'_> {
    /// A layout that is no worse than the start, unless an item or a wall of it has to go.
    /// `on_stage` is called often, on this thread.
    pub fn run(&self, on_stage: &mut dyn FnMut()) -> Layout {
        let threads = if self.work < WORK_FOR_THREADS { 1 } else { self.budget.threads.max(1) };
        let found = Mutex::new(Vec::new());
        let soil = (0..self.field.soil.len()).filter(|&at| self.field.soil[at]);
        let crops = Tally::new(self.field, self.start.layout.clone()).totals.sown(self.field);
        let packed = Totals::new(self.field, soil.map(|at| (at, false))).best(crops).1;
        let farthest = self.start.farthest.min(packed + packed / 4);
        let search = |thread: usize, on_stage: &mut dyn FnMut()| {
            let rng = Rng::with_seed(self.seed.wrapping_mul(1021).wrapping_add(thread as u64));
            let board = Board::new(self.field, &self.start.layout);
            let mut chain = Chain { task: self, board, rng, booked: 0, farthest, on_stage };
            chain.run();
            let best = (chain.rank(), thread, chain.board.tally.layout);
            found.lock().expect("no thread has panicked").push(best);
        };
        on_threads(threads, || search(0, on_stage), |thread| search(thread, &mut || {}));
        let found = found.into_inner().expect("no thread has panicked").into_iter();
        let best = found.min_by_key(|&(rank, thread, _)| (rank, thread));
        let ((costs, _), _, layout) = best.expect("this thread took part");
        self.budget.book(0, self.start.costs[CROPS] - costs[CROPS]);
        layout
    }
}

/// What one heat draws. A crop has an energy of 1.
struct Recipe {
    /// The energy of a unit of each goal, and of the look.
    weights: [f64; GOALS],
    look: f64,
    hottest: f64,
    coldest: f64,
}

/// One thread's run of heats.
struct Chain<'a> {
    task: &'a Annealing<'a>,
    board: Board<'a>,
    rng: Rng,
    booked: u64,
    /// How far from home the last crop of a good layout is.
    farthest: usize,
    on_stage: &'a mut dyn FnMut(),
}

impl Chain<'_> {
    fn rank(&self) -> Rank {
        (self.board.tally.costs(), self.board.look.disorder)
    }

    fn run(&mut self) {
        let Annealing { field, work, budget, .. } = *self.task;
        // Heats of the whole plot take turns with twice as much work on windows.
        let mut windows_until = 0;
        while self.board.work < work && budget.exhausted().is_none() {
            let items: usize = self.board.tally.layout.counts().iter().sum();
            let (left, is_few) = (work - self.board.work, items <= MOST_IN_A_HEAT);
            let is_loose = field.is_limited() || field.plot.seeds.is_some() || items < 30;
            if is_few && is_loose && self.board.work >= windows_until {
                let length = (left * 2 / 5).min(LONGEST_HEAT);
                self.heat(Mover::new(&self.board, field.extent.clone()), length);
                windows_until = self.board.work + 2 * length + WORK_PER_PAIR;
            } else {
                let window = self.window();
                let mover = Mover::new(&self.board, window);
                let pairs = (mover.pieces.len() as u64).clamp(6, 32).pow(2);
                self.heat(mover, left.min(WORK_PER_PAIR * pairs));
            }
        }
    }

    /// A window a few reaches wide, most likely around a crop.
    fn window(&mut self) -> Window {
        let field = self.task.field;
        let mut places = std::iter::repeat_with(|| self.rng.usize(..field.soil.len())).take(64);
        let center = places
            .find(|&at| {
                self.board.tally.is_crop(at) || field.thirst.get(at) == Some(&Thirst::Living)
            })
            .unwrap_or_else(|| self.rng.usize(..field.soil.len()));
        let used = (0..field.kinds.len()).filter(|&kind| self.board.tally.layout.count(kind) > 0);
        let radii: Vec<usize> = used.map(|kind| field.kinds[kind].reach.radius()).collect();
        let radius = self.rng.choice(radii).unwrap_or(1);
        Window::of(field.cell(center))
            .grown(self.rng.usize(2 * radius + 1..=4 * radius + 2), &field.extent)
    }

    fn recipe(&mut self, is_whole: bool) -> Recipe {
        let Annealing { field, is_settled, .. } = *self.task;
        let mut between = |low: f64, high: f64| low * (high / low).powf(self.rng.f64());
        let is_aim = is_settled[CRAFTED] || is_settled[CROPS] && between(0.5, 2.0) > 1.0;
        // No crop is given up for being far, while the farthest is worth less than a crop.
        let margin = if is_aim { between(1.3, 2.0) } else { between(4.0, 16.0) };
        let step = 1.0 / (margin * (self.farthest + 1) as f64);
        let fine = if field.walks.is_some() { step } else { 0.2 };
        let crafted = if is_settled[CRAFTED] { 0.0 } else { between(0.1, 0.6) };
        let rank_next = is_settled[DISTANCE] || field.plot.is_thrifty;
        let items = if rank_next { between(0.1, 0.6) } else { 0.3 * fine };
        let mut weights = [0.0; GOALS];
        (weights[CROPS], weights[CRAFTED], weights[ITEMS], weights[MOVED]) =
            (1.0, crafted, items, items);
        weights[goals::distance_goal(field)] = step;
        if !field.thirst.is_empty() {
            weights[BY_HAND] = between(0.6, 1.0);
        }
        if field.plot.is_thrifty {
            // Putting an item away saves one and is a move, and moves rank higher.
            weights[MOVED] *= 1.5;
        }
        let look = fine * between(0.1, 0.5);
        // Cold enough that a step counts, and at times the look too.
        let coldest = if field.walks.is_some() { between(look, 1.5 * step) } else { look };
        let hottest = between(if is_whole { 0.4 } else { 0.2 }, 0.8);
        Recipe { weights, look, hottest, coldest: coldest.min(0.1) }
    }

    /// Heats a window and cools it, and leaves it as it was at its best.
    fn heat(&mut self, mut mover: Mover, length: u64) {
        let Annealing { field, start, is_settled, budget, .. } = *self.task;
        let Recipe { mut weights, look, hottest, coldest } =
            self.recipe(mover.window == field.extent);
        let window = mover.window.clone();
        let walkways = |board: &Board<'_>| -> Vec<usize> {
            let cells = window.cells().take(board.tally.layout.walkways.len());
            cells.map(|cell| field.index(cell)).filter(|&at| board.is_walkway(at)).collect()
        };
        let (mut now, mut change) = (self.rank(), Change::default());
        let mut best = (now, mover.pieces.clone(), walkways(&self.board));
        self.board.work += 4 * window.area() as u64 + 1000;
        let begin = self.board.work;
        for stage in 1..=STAGES {
            let progress = stage as f64 / STAGES as f64;
            let temperature = hottest * (coldest / hottest).powf(progress);
            // Crops that were given up on the way come back towards the end.
            weights[CROPS] = 1.0 + 5.0 * progress * progress;
            while self.board.work < begin + length * stage / STAGES {
                self.board.work += 25;
                if mover.propose(&self.board, &mut self.rng, &mut change).is_none()
                    || !self.board.apply(&change)
                {
                    continue;
                }
                let next = self.rank();
                let goals =
                    (0..GOALS).map(|goal| weights[goal] * (next.0[goal] - now.0[goal]) as f64);
                let rise = goals.sum::<f64>() + look * (next.1 - now.1) as f64;
                let is_allowed = !is_settled[CRAFTED] || next.0[CRAFTED] <= start.costs[CRAFTED];
                let is_taken = rise <= 0.0
                    || rise < 12.0 * temperature && self.rng.f64() < (-rise / temperature).exp();
                if !(is_allowed && is_taken && self.board.keeps_ways(&change)) {
                    self.board.undo(&change);
                    continue;
                }
                mover.accept(&change);
                now = next;
                if now < best.0 {
                    best = (now, mover.pieces.clone(), walkways(&self.board));
                }
            }
            if self.board.work > self.booked + 1_000_000 || stage == STAGES {
                budget.book(
                    self.board.work - std::mem::replace(&mut self.booked, self.board.work),
                    0,
                );
                (self.on_stage)();
                if budget.exhausted().is_some() {
                    break;
                }
            }
        }
        if now > best.0 {
            let (mut toggled, (_, added, kept)) = (walkways(&self.board), best);
            toggled.retain(|at| kept.binary_search(at).is_err());
            toggled.extend(kept.into_iter().filter(|&at| !self.board.is_walkway(at)));
            self.board.apply(&Change { removed: mover.pieces, added, toggled });
        }
    }
}
