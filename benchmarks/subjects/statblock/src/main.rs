mod roster {
    statblock::include_pack!("roster");
}

fn main() {
    let monsters = std::hint::black_box(roster::MonsterId::ALL).iter().map(|id| id.get());
    let levels: u64 = monsters.map(|monster| u64::from(monster.level)).sum();
    println!("{levels}");
}
