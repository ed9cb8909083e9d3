//! Every released item of the frozen packs, with seeded calls of each function.

mod computed;
mod crypt;
mod crypt_hard;
mod gauntlet;
mod kinds;
mod layered;
mod named_constants;
mod named_tables;
mod names;
