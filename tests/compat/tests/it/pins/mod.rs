//! Every released item of the frozen packs and the bestiary, with seeded calls of each function.

mod crypt;
mod crypt_hard;
mod gauntlet;
mod kinds;
mod layered;
mod named_constants;
mod named_tables;
mod names;
mod nethack;
mod nethack_behaviour;
mod omega;
mod omega_behaviour;
