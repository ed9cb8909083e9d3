//! Monsters, items and rules of NetHack and Omega.
