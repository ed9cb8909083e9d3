static_toml::static_toml! {
    static ROSTER = include_toml!("../../target/roster/padded.toml");
}

fn main() {
    let monsters = std::hint::black_box(&ROSTER.monster).iter();
    let levels: i64 = monsters.map(|monster| monster.level).sum();
    println!("{levels}");
}
