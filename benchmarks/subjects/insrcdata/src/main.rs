#[allow(warnings, clippy::all)]
mod roster {
    #[derive(Clone, Copy)]
    pub enum Size {
        Tiny,
        Small,
        Medium,
        Large,
        Huge,
    }

    #[derive(Clone, Copy)]
    pub enum Habitat {
        Cave,
        Forest,
        Swamp,
        Desert,
        Sea,
        Ruin,
    }

    #[derive(Clone, Copy)]
    pub enum Element {
        Physical,
        Fire,
        Cold,
        Shock,
        Acid,
    }

    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

fn main() {
    let monsters = std::hint::black_box(roster::Monster::array()).iter();
    let levels: u64 = monsters.map(|monster| u64::from(monster.level())).sum();
    println!("{levels}");
}
