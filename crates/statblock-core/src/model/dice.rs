//! What the compiler asks of dice.

use super::{Dice, Interval};

impl Interval {
    /// The range that every roll of any dice stays within.
    pub const ANY_ROLL: Self = Self::new(-Dice::LIMIT as i128, Dice::LIMIT as i128);

    /// The lowest and highest rolls of `dice`.
    pub fn of_dice(dice: &Dice) -> Self {
        Self::new((*dice).min().into(), (*dice).max().into())
    }
}

/// The die that rolls evenly over text like `2-8`, if `text` is such a rising range.
pub fn dice_for_range(text: &str) -> Option<Dice> {
    let number = |digits: &str| digits.trim().parse::<u32>().ok().filter(|_| !digits.contains('+'));
    let (low, high) = text.split_once('-')?;
    let (low, high) = (number(low)?, number(high)?);
    let sides = high.checked_sub(low).filter(|&gap| gap > 0)?.checked_add(1)?;
    Dice::checked_new(1, sides)?.checked_plus(i32::try_from(low).ok()? - 1)
}
