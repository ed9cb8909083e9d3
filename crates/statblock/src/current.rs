//! The current value of a constant, with or without live content.

/// The current value of a pack's constant: that of the live content if there is any, and else the
/// constant itself.
///
/// ```
/// mod game {
///     pub const MAX_DEPTH: u8 = 20;
/// }
/// assert_eq!(statblock::live!(game::MAX_DEPTH), 20);
/// ```
#[macro_export]
macro_rules! live {
    ($constant:path $(,)?) => {{
        // A live pack has a type of each constant's name, which the inner `use` brings along.
        #[allow(unused_imports)]
        use $crate::__private::Compiled as __CONSTANT;
        {
            use $constant as __CONSTANT;
            __CONSTANT::current(__CONSTANT)
        }
    }};
}

/// Stands for a constant that can't change.
#[derive(Debug)]
pub enum Compiled {}

impl Compiled {
    /// The value as it is.
    pub const fn current<T>(compiled: T) -> T {
        compiled
    }
}
