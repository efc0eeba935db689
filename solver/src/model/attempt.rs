//! What an exact method can say of a model.

/// Where an exact method stands after a turn.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Unfinished,
    /// An assignment of the kind that it seeks.
    Solved(Vec<bool>),
    /// There is none.
    Infeasible,
    /// It cannot finish in the memory that it was given, or a rule that it ignores binds.
    TooLarge,
}

/// Why a step of an exact method cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// No assignment is valid.
    Infeasible,
    /// It has more states than were allowed, or the caller called it off.
    TooLarge,
}
