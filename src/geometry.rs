//! Squares on a grid.

/// A square, or the offset from one square to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Grows to the east.
    pub x: i32,
    /// Grows to the south.
    pub y: i32,
}

impl Point {
    /// The origin, or no offset.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point `x` squares east and `y` squares south of the origin.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The number of king moves between two squares: all eight neighbours are at 1.
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    pub(crate) fn length_squared(self) -> u64 {
        u64::from(self.x.unsigned_abs()).pow(2) + u64::from(self.y.unsigned_abs()).pow(2)
    }

    pub(crate) fn is_diagonal(self) -> bool {
        self.x != 0 && self.y != 0
    }

    /// The offset of one step toward `target`.
    pub(crate) fn heading(self, target: Self) -> Self {
        Self::new(target.x.cmp(&self.x) as i32, target.y.cmp(&self.y) as i32)
    }

    /// `None` past the edge of the grid.
    pub(crate) fn step(self, offset: Self) -> Option<Self> {
        Some(Self::new(self.x.checked_add(offset.x)?, self.y.checked_add(offset.y)?))
    }
}
