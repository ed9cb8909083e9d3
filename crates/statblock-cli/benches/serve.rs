//! How long `statblock doc --serve` takes to serve a saved edit, beside `statblock check`.
//!
//! The time runs from the write of the file to the last byte of a page that shows the edit.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const MONSTERS: usize = 3_000;
const ITEMS: usize = 1_000;
const ROUNDS: usize = 5;

const SCHEMA: &str = r#"
pack = { name = "game", format = 1 }
enum.trait.values = ["animal", "flies", "undead", "timid", "lord"]
struct.attack.fields = { damage = "dice", reach = { type = "u8", default = 1 } }
struct.drop.fields = { item = "item", chance = "chance" }
table.item.fields = { name = { type = "str", unique = true }, price = "u32", mass = "f32" }

[table.monster.fields]
name = { type = "str", unique = true }
level = { type = "u8", max = 30 }
hp = "u32"
frequency = "u8"
traits = "set<trait>"
attacks = "list<attack>"
drops = "list<drop>"
grows_into = "option<monster>"

[rule.spawn]
given = [{ name = "depth", type = "u8", usual = "10" }]
returns = "option<monster>"
one_of = [{ from = "monster", when = "it.level <= depth", weight = "it.frequency", then = "it" }]

[rule.remains]
given = ["monster: monster"]
returns = "list<item>"
all_of = [{ from = "monster.drops", chance = "it.chance", then = "it.item" }]

[rule.gold]
given = ["monster: monster"]
returns = "u16"
value = "d(monster.level, 6)"
"#;

fn monster(n: usize) -> String {
    format!(
        "[monster.m{n}]\ndoc = \"The monster numbered {n}.\"\nname = \"monster {n}\"\nlevel = {}\nhp = {}\n\
         frequency = {}\ntraits = [\"animal\", \"timid\"]\n\
         attacks = [{{ damage = \"1d{}\" }}, {{ damage = \"2d4\", reach = 2 }}]\n\
         drops = [{{ item = \"i{}\", chance = \"1/4\" }}, {{ item = \"i{}\", chance = \"5%\" }}]\n\
         grows_into = \"m{}\"\n\n",
        n % 30,
        5 + n % 200,
        5 - n % 5,
        2 + n % 10,
        n % ITEMS,
        (n * 7 + 1) % ITEMS,
        (n + 1) % MONSTERS,
    )
}

/// Writes the file that is edited. `mark` stands in the name of a monster and of an item.
fn save(pack: &Path, mark: &str) {
    let first = monster(0).replace("monster 0", &format!("a {mark}"));
    let item = format!("[item.i0]\nname = \"a {mark}\"\nprice = 1\nmass = 1\n");
    fs::write(pack.join("edited.toml"), first + &item).unwrap();
}

fn write_pack(pack: &Path) {
    fs::write(pack.join("pack.toml"), SCHEMA).unwrap();
    let item = |n| format!("[item.i{n}]\nname = \"item {n}\"\nprice = {n}\nmass = 0.5\n\n");
    let entries: Vec<String> = (1..MONSTERS).map(monster).chain((1..ITEMS).map(item)).collect();
    for (at, chunk) in entries.chunks(100).enumerate() {
        fs::write(pack.join(format!("entries_{at}.toml")), chunk.concat()).unwrap();
    }
    save(pack, "start");
}

fn statblock(args: &[&str], pack: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_statblock"));
    command.args(args).arg(pack).stdout(Stdio::piped());
    command
}

struct Server(Child, String);

impl Server {
    fn start(pack: &Path) -> Self {
        let mut child = statblock(&["doc", "--serve", "--port", "0"], pack).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, line.trim_start_matches("serving http://").trim_end_matches('/').to_owned())
    }

    fn get(&self, path: &str) -> String {
        let (mut stream, mut reply) = (TcpStream::connect(&self.1).unwrap(), String::new());
        let request =
            format!("GET /{path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n", self.1);
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn median_ms(mut round: impl FnMut()) -> f64 {
    let mut times = [(); ROUNDS].map(|()| {
        // The events of the last save have to be over.
        std::thread::sleep(Duration::from_millis(200));
        let start = Instant::now();
        round();
        start.elapsed()
    });
    times.sort();
    times[ROUNDS / 2].as_secs_f64() * 1000.0
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path();
    write_pack(pack);
    let check =
        median_ms(|| assert!(statblock(&["check"], pack).output().unwrap().status.success()));
    println!(
        "{} entries, the median of {ROUNDS} rounds; the aim is within 3 times",
        MONSTERS + ITEMS
    );
    println!("{:<44}{check:>8.0} ms", "statblock check");

    let (server, mut saves) = (Server::start(pack), 0);
    for page in ["monster/m0.html", "item/i0.html", "monster/index.html", "rule/spawn.html"] {
        let served = median_ms(|| {
            saves += 1;
            let (mark, before) = (format!("mark {saves}"), server.get("@state"));
            save(pack, &mark);
            while server.get("@state") == before {
                std::thread::sleep(Duration::from_millis(2));
            }
            assert!(server.get(&format!("game/{page}")).contains(&mark), "{page} lacks the edit");
        });
        println!(
            "{:<44}{served:>8.0} ms{:>6.1} times",
            format!("a save, then {page}"),
            served / check
        );
    }
}
