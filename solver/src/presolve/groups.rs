//! Disjoint sets of numbers (union-find).

/// A partition of `0..count`, in which each group is named by its smallest member.
pub(super) struct Groups(Vec<u32>);

impl Groups {
    /// Every number by itself.
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The smallest number in `member`'s group.
    pub fn first(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// Merges the groups of all these members.
    pub fn join(&mut self, members: impl IntoIterator<Item = usize>) {
        let mut joined = None;
        for member in members {
            let own = self.first(member);
            let other = joined.unwrap_or(own);
            self.0[own.max(other)] = own.min(other) as u32;
            joined = Some(own.min(other));
        }
    }
}
