//! The content of an expansion, in the base game's types.

statblock::include_pack!("dlc");
