//! Death, and what can be done with remains: eating them, or taking them to the alchemist.

use core::fmt;

use statblock::Roller;

use super::{
    ALCHEMIST_OPENS, Creature, ItemId, Meal, MonsterId, Player, Product, Scene, alchemist_consumes,
    alchemist_fee, alchemist_is_in, alchemist_offer, leaves_remains, meal_of, product_of,
};
use crate::input::input;

/// What a creature's death yields. It also drops whatever it has picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Death {
    /// What the player gains, whoever did the killing: nothing unless the line to it is clear.
    pub experience: u16,
    /// The starting item that it drops.
    pub starting_item: Option<ItemId>,
    /// How many random items it drops.
    pub random_items: u16,
    /// Its remains, if it leaves any.
    pub remains: Option<Remains>,
}

/// Rolls what a dead creature leaves.
pub fn die(creature: &Creature, scene: &Scene, rng: &mut (impl Roller + ?Sized)) -> Death {
    let row = creature.kind.get();
    Death {
        experience: if scene.clear_line { row.experience } else { 0 },
        starting_item: creature.starting_item,
        random_items: creature.random_items,
        remains: leaves_remains(row.uniqueness, rng).then_some(Remains(creature.kind)),
    }
}

/// The remains of a creature of this kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remains(pub MonsterId);

impl Remains {
    /// What they are called, where the roster says.
    pub fn name(self) -> Option<&'static str> {
        self.0.get().remains_name
    }

    /// What they weigh.
    pub fn weight(self) -> u32 {
        self.0.get().remains_weight
    }

    /// What they are worth, in Au.
    pub fn value(self) -> i16 {
        self.0.get().remains_value
    }
}

/// The player after eating remains, and what the meal did. The remains are always used up.
pub fn eat(player: &Player, remains: Remains) -> (Player, Meal) {
    let meal = meal_of(remains.0);
    let gain = match meal {
        Meal::Intelligence(gain) => gain,
        Meal::Nothing | Meal::Unspecified => 0,
    };
    (player.intelligence(player.intelligence.saturating_add(gain.into())), meal)
}

input! {
    /// A call on Ambrosias the alchemist.
    pub struct Visit {
        /// The hour of the day, from 0.
        hour: u8 = ALCHEMIST_OPENS,
        /// The Au that the player has.
        gold: u32 = 0,
        /// How many remains are in the stack that the player offers.
        stack: u16 = 1,
    }
}

/// Why the alchemist does no business.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// He is out.
    Closed,
    /// The stack that is offered holds nothing.
    EmptyStack,
    /// He can make nothing of these remains.
    NoProduct,
    /// The player has less than this fee.
    CannotPay(u32),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Closed => f.write_str("the alchemist is out"),
            Self::EmptyStack => f.write_str("there are no remains to offer"),
            Self::NoProduct => f.write_str("the alchemist can make nothing of these remains"),
            Self::CannotPay(fee) => write!(f, "the alchemist's fee is {fee} Au"),
        }
    }
}

impl core::error::Error for Refusal {}

/// The Au that the alchemist pays for one set of remains.
pub fn sell(remains: Remains, visit: &Visit) -> Result<u32, Refusal> {
    appraise(remains, visit).map(|_| alchemist_offer(remains.0))
}

/// A finished transformation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transformation {
    /// The Au paid.
    pub fee: u32,
    /// The one item that the player gets.
    pub product: Product,
    /// The visit afterwards, with the Au and the remains that the player has left.
    pub after: Visit,
}

/// Has the alchemist transform a stack of remains. He takes the whole stack and one fee, and gives
/// one item.
pub fn transform(remains: Remains, visit: &Visit) -> Result<Transformation, Refusal> {
    let product = appraise(remains, visit)?;
    let fee = alchemist_fee(remains.0);
    if visit.gold < fee {
        return Err(Refusal::CannotPay(fee));
    }
    let left = visit.stack.saturating_sub(alchemist_consumes(visit.stack));
    Ok(Transformation { fee, product, after: visit.gold(visit.gold - fee).stack(left) })
}

fn appraise(remains: Remains, visit: &Visit) -> Result<Product, Refusal> {
    if !alchemist_is_in(visit.hour) {
        return Err(Refusal::Closed);
    }
    if visit.stack == 0 {
        return Err(Refusal::EmptyStack);
    }
    product_of(remains.0).ok_or(Refusal::NoProduct)
}
