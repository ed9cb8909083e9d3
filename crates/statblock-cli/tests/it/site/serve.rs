//! `statblock doc --serve`, as far as HTTP shows it. `tests/browser` has what takes a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value as Json;

use crate::support::{Sandbox, printed, tree};

const GAME: &str = r#"
table.coin.fields.worth = "u8"
coin.penny.worth = 1
rule.toss = { given = ["coin: coin", "bonus: u32"], returns = "u64", value = "d(coin.worth) + bonus" }
"#;

/// A running server, and its address.
struct Server(Child, String);

impl Server {
    fn start(sandbox: &Sandbox) -> Self {
        let mut command = sandbox.command(&["doc", "--serve", "--port", "0"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, line.trim_start_matches("serving http://").trim_end_matches('/').to_owned())
    }

    /// The status and body of the reply to a request line and headers.
    fn send(&self, line: &str, headers: &str) -> (u16, String) {
        let reply = self.reply(line, headers);
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    /// The whole of that reply.
    fn reply(&self, line: &str, headers: &str) -> String {
        let (mut stream, mut reply) = (TcpStream::connect(&self.1).unwrap(), String::new());
        let request = format!("{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {path}"), &format!("Host: {}", self.1))
    }

    fn odds(&self, page: &str, form: &[(&str, &str)]) -> Json {
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish();
        serde_json::from_str(&self.get(&format!("/@odds/game/{page}.html?{query}")).1).unwrap()
    }

    /// The state, once `is_wanted` holds of it.
    fn state(&self, is_wanted: impl Fn(&Json) -> bool) -> Json {
        let start = Instant::now();
        loop {
            let state = serde_json::from_str(&self.get("/@state").1).unwrap();
            if is_wanted(&state) {
                return state;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "the state is still {state}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn it_serves_the_pages_that_are_written_and_writes_nothing() {
    let sandbox = Sandbox::with_samples();
    sandbox.run(&["doc", "--out", "site"]).success();
    let before = tree(&sandbox.path(""));
    let server = Server::start(&sandbox);
    assert!(server.1.starts_with("127.0.0.1:"));
    let content = |text: &str| text.rsplit("<main").next().unwrap().to_owned();
    let mut compared = 0;
    for (path, bytes) in tree(&sandbox.path("site")) {
        let path = path.to_str().unwrap().replace('\\', "/");
        // A rule's page asks the server in the place of its data.
        if !path.contains("/rule/") && !path.ends_with("rat_lord.html") {
            let (status, body) = server.get(&format!("/{path}"));
            assert_eq!(
                (status, content(&body)),
                (200, content(str::from_utf8(&bytes).unwrap())),
                "{path}"
            );
            compared += 1;
        }
    }
    assert!(compared > 50);
    assert_eq!(server.get("/crypt/"), server.get("/crypt/index.html"));
    assert!(server.get("/crypt/rule/trinket.html").1.contains("66.67%"));
    assert!(tree(&sandbox.path("")) == before);
}

#[test]
fn it_answers_only_local_pages_and_only_with_the_site() {
    let sandbox = Sandbox::with_pack(GAME);
    let server = Server::start(&sandbox);
    let host = format!("Host: {}", server.1);
    for (headers, status) in [
        (format!("{host}\r\nOrigin: http://{}", server.1), 200),
        (host.replace("127.0.0.1", "localhost"), 200),
        (format!("{host}\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Mode: navigate"), 200),
        (host.replace("127.0.0.1", "wiki.example"), 403),
        (host.replace("127.0.0.1", "localhost.example"), 403),
        (format!("{host}\r\nOrigin: http://wiki.example"), 403),
        (format!("{host}\r\nOrigin: null"), 403),
        (format!("{host}\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Mode: no-cors"), 403),
    ] {
        assert_eq!(server.send("GET /search.js", &headers).0, status, "{headers}");
    }
    assert_eq!(server.send("POST /index.html", &host).0, 405);
    for path in [
        "/data/game/content.toml",
        "/game/content.toml",
        "/game/../data/game/pack.toml",
        "/@odds/game/index.html",
    ] {
        let (status, body) = server.get(path);
        assert!(status == 404 && body.contains("No such page"), "{path}");
    }

    let port = server.1.rsplit(':').next().unwrap();
    let refusal = printed(sandbox.run(&["doc", "--serve", "--port", port]).code(2));
    assert!(refusal.contains(&format!("can't listen on port {port}")), "{refusal}");
}

#[test]
fn a_bad_save_leaves_the_last_good_pages() {
    let sandbox = Sandbox::with_pack(&GAME.replace("worth = 1", "worth = 300"));
    let server = Server::start(&sandbox);
    let page = || server.get("/game/coin/penny.html");
    assert!(server.state(|_| true)["faults"].as_str().unwrap().contains("content.toml:3:"));
    assert_eq!(page().0, 404);

    sandbox.edit("data/game/content.toml", "worth = 300", "worth = 77");
    let good = server.state(|state| state["faults"] == "" && page().1.contains("<dd>77</dd>"));
    sandbox.edit("data/game/content.toml", "worth = 77", "wroth = 78");
    let bad = server.state(|state| state["faults"].as_str().unwrap().contains("wroth"));
    assert!(page().1.contains("<dd>77</dd>"));
    assert!(page().1.contains(&format!("data-version={}", bad["version"])));

    sandbox.edit("data/game/content.toml", "wroth", "worth");
    server.state(|state| state["version"] != good["version"] && page().1.contains("<dd>78</dd>"));
}

#[test]
fn it_answers_head_a_form_and_an_address_that_lacks_its_end() {
    let sandbox = Sandbox::with_pack(GAME);
    let server = Server::start(&sandbox);
    let host = format!("Host: {}", server.1);
    assert_eq!(server.send("HEAD /game/", &host), (200, String::new()));
    assert_eq!(server.send("HEAD /dragon", &host), (404, String::new()));
    for (path, whole) in [
        ("/game", "/game/"),
        ("/game/coin", "/game/coin/"),
        ("/game/coin/penny", "/game/coin/penny.html"),
    ] {
        let reply = server.reply(&format!("GET {path}"), &host);
        assert!(
            reply.contains(" 302 ") && reply.contains(&format!("location: {whole}\r\n")),
            "{reply}"
        );
    }
    assert_eq!(server.odds("rule/toss", &[("coin", "penny"), ("bonus", "3 + 4")])["means"][0], 8.0);
}
