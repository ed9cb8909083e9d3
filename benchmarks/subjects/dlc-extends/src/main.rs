mod dlc {
    statblock::include_pack!("dlc");
}

fn main() {
    let bosses = std::hint::black_box(dlc::BossId::ALL).iter().map(|id| id.get());
    let power = |boss: &dlc::Boss| {
        std::hint::black_box(boss.minion.get());
        boss.power
    };
    println!("{}", bosses.map(power).sum::<u32>());
}
