statblock::include_pack!("roster");
