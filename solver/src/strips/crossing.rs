//! Where the dual bound's strips run.

use crate::lists::Lists;
use crate::model::{Direction, Literal, Model, extent, spans};

/// The clauses of a model, sorted into two families of strips that cross each other. Each family
/// holds every clause but the priced ones, so what one loses at a seam the other makes up for.
pub(super) struct Crossing {
    /// Each strip's clauses, and the direction that it runs in.
    pub clauses: Lists<u32>,
    pub directions: Vec<Direction>,
    /// By clause: whether it is too wide for a strip, and only has its price.
    pub is_priced: Vec<bool>,
}

impl Crossing {
    /// With up to `width` positions on each line across a strip.
    pub fn new(model: &Model, width: usize) -> Self {
        let spans = spans(model);
        let widest = 2 * Model::short_span(spans.clone()) + 1;
        let is_priced: Vec<bool> = spans.iter().map(|&span| span > widest).collect();
        let narrow = || model.clauses.iter().zip(0..).filter(|&(_, k)| !is_priced[k as usize]);
        let axes = Direction::thinnest(model, narrow().map(|(clause, _)| clause));
        let (mut homes, mut directions) = (Vec::new(), Vec::new());
        for (along, across) in [(axes[0], axes[1]), (axes[1], axes[0])] {
            let (first, last) = extent(model.positions.iter().map(|&at| across.line(at)));
            let lines = |clause: &[Literal]| {
                let (from, to) = across.lines_of(clause, model);
                ((from - first) as usize, (to - first) as usize)
            };
            let mut severed = vec![0; (last - first) as usize + 1];
            for (from, to) in narrow().map(|(clause, _)| lines(clause)) {
                severed[from + 1..=to].iter_mut().for_each(|count| *count += 1);
            }
            let starts = seams(&severed, width * along.stretch() as usize);
            homes.extend(narrow().map(|(clause, number)| {
                let (from, to) = lines(clause);
                let strip = starts.partition_point(|&start| start <= (from + to) / 2) - 1;
                (directions.len() + strip, number)
            }));
            directions.extend(starts.iter().map(|_| along));
        }
        Self { clauses: Lists::group(directions.len(), homes.into_iter()), directions, is_priced }
    }
}

/// The first line of each strip, so that none is wider than `width` and their seams sever the fewest
/// clauses. `severed` counts those that a seam before each line would.
fn seams(severed: &[u64], width: usize) -> Vec<usize> {
    // For a strip that starts at each line: what the seams up to there sever, and the start before.
    let mut best = vec![(0, 0)];
    for line in 1..=severed.len() {
        let earlier = (line.saturating_sub(width)..line).map(|start| (best[start].0, start));
        let (sum, start) = earlier.min().unwrap_or_default();
        best.push((sum + severed.get(line).unwrap_or(&0), start));
    }
    let before = |&line: &usize| (line > 0).then(|| best[line].1);
    let mut starts: Vec<usize> = std::iter::successors(before(&severed.len()), before).collect();
    starts.reverse();
    starts
}
