//! The game that `run` measures. Each time that it prints is a median.

#[cfg(mode = "peers")]
mod peers;
#[cfg(not(mode = "static"))]
mod saves;

mod game {
    statblock::include_pack!("game");
}

fn main() {
    #[cfg(mode = "static")]
    println!("{}", game::MonsterId::M0.get().hp);
    #[cfg(not(mode = "static"))]
    saves::statblock();
    #[cfg(mode = "peers")]
    peers::measure();
}
