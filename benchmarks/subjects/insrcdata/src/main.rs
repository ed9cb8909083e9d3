#[allow(warnings, clippy::all)]
mod roster {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

fn main() {
    let monsters = std::hint::black_box(roster::Monster::array()).iter();
    let levels: u64 = monsters.map(|monster| u64::from(monster.level())).sum();
    println!("{levels}");
}
