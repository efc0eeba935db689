//! Shares counted work and memory among the methods on all parts (stride scheduling).

use crate::budget::Work;
use crate::model::Cost;
use crate::part::{Part, Role, Turn};

/// Shares of the work. A hopeful proof gets the most, because it ends the run.
const PROVE_SHARE: f64 = 4.0;
const SEARCH_SHARE: f64 = 1.0;
const BOUND_SHARE: f64 = 0.1;
/// What is left of the prover's share when its outlook is hopeless.
const LEAST_HOPE: f64 = 0.004;
/// A proof is hopeful while it expects to need no more than this, plus half of the work so far.
const HORIZON: f64 = 2e9;
/// The layout comes first. Once the search has had a head start, the bound gets a larger share for a
/// while; after that, each gain in the bound costs so much that its share drops again.
const HEAD_START: f64 = 1.5e9;
const HEAD_START_PER_SIZE: f64 = 4000.0;
const RUSH_SHARE: f64 = 1.4;
const BOUND_RUSH: f64 = 6e9;
/// A gap this narrow may well be closed by the bound, which then has `RUSH_SHARE` at any time.
const NARROW_GAP: Cost = 2;
/// With no time limit and every prover given up, the search ends once it has gone without a gain
/// for this much work and for as long as it had run before.
const PATIENCE: Work = 2_000_000_000;

struct Task {
    part: usize,
    role: Role,
    size: f64,
    /// Work so far, and the same divided by the share that it had at the time.
    work: f64,
    clock: f64,
    bytes: usize,
    /// The work that it expects to need yet. It is infinite until that is known.
    outlook: f64,
    running: bool,
}

pub(crate) struct Schedule {
    tasks: Vec<Task>,
    /// For the provers and bounders together.
    bytes: usize,
    threads: usize,
    work: Work,
    work_at_last_gain: Work,
}

impl Schedule {
    pub fn new(parts: &[Part], bytes: usize, threads: usize) -> Self {
        let tasks = parts.iter().enumerate().flat_map(|(index, part)| {
            let size = part.piece.model.size() as f64;
            [Role::Search, Role::Prove, Role::Bound].into_iter().map(move |role| {
                // A large part's search goes first, as the others take a while to set up.
                let clock = if role == Role::Search { 0.0 } else { (size * 1e-4).min(200.0) };
                Task {
                    part: index,
                    role,
                    size,
                    work: 0.0,
                    clock,
                    bytes: 0,
                    outlook: f64::INFINITY,
                    running: false,
                }
            })
        });
        Self { tasks: tasks.collect(), bytes, threads, work: 0, work_at_last_gain: 0 }
    }

    /// The part and method that are furthest behind their share, and the memory for it.
    pub fn next(&mut self) -> Option<(usize, Role, usize)> {
        let held: usize = self.tasks.iter().map(|task| task.bytes).sum();
        let parts = self.tasks.chunk_by(|a, b| a.part == b.part).count();
        let ready = self.tasks.iter_mut().filter(|task| task.role == Role::Search || !task.running);
        let task = ready.min_by(|a, b| a.clock.total_cmp(&b.clock))?;
        task.running = true;
        // Turns that run at once must not claim the same free memory.
        let quarter = self.bytes.saturating_sub(held) / 4 / self.threads.min(parts);
        let claim = if task.role == Role::Prove { 3 * quarter } else { quarter };
        Some((task.part, task.role, task.bytes + claim))
    }

    /// Books a turn. Returns the part's methods that are done for good.
    pub fn record(
        &mut self,
        part: usize,
        role: Role,
        turn: &Turn,
        gained: bool,
        closed: bool,
    ) -> Vec<Role> {
        self.work += turn.work;
        if gained {
            self.work_at_last_gain = self.work;
        }
        let searched = self
            .tasks
            .iter()
            .find(|task| (task.part, task.role) == (part, Role::Search))
            .map_or(0.0, |task| task.work);
        // Many hard parts must not each claim the share of one hopeful proof.
        let provers =
            self.tasks.iter().filter(|task| task.role == Role::Prove && task.part != part);
        let outlook =
            turn.outlook + provers.map(|task| task.outlook.min(turn.outlook)).sum::<f64>();
        if let Some(task) =
            self.tasks.iter_mut().find(|task| (task.part, task.role) == (part, role))
        {
            let hope = ((HORIZON + self.work as f64 / 2.0) / (outlook + 1.0)).min(1.0).powi(2);
            let share = match role {
                Role::Prove => PROVE_SHARE * hope.max(LEAST_HOPE),
                Role::Search => SEARCH_SHARE,
                Role::Bound if turn.gap <= NARROW_GAP => RUSH_SHARE,
                Role::Bound
                    if searched < HEAD_START.max(HEAD_START_PER_SIZE * task.size)
                        || task.work > BOUND_RUSH =>
                {
                    BOUND_SHARE
                }
                Role::Bound => RUSH_SHARE,
            };
            task.work += turn.work as f64;
            task.clock += (turn.work + 1) as f64 / share / task.size;
            (task.bytes, task.outlook, task.running) = (turn.bytes, turn.outlook, false);
        }
        let is_done = |task: &mut Task| {
            task.part == part
                && (closed && (task.role == Role::Search || !task.running)
                    || turn.finished && task.role == role)
        };
        self.tasks.extract_if(.., is_done).map(|task| task.role).collect()
    }

    /// Whether only searches are left, and they have stopped gaining.
    pub fn is_stalled(&self) -> bool {
        self.tasks.iter().all(|task| task.role != Role::Prove)
            && self.work > 2 * self.work_at_last_gain + PATIENCE
    }
}
