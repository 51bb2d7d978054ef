//! A running server, and a tab that talks to it as the page does.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};
use tungstenite::{Message, WebSocket};

use crate::support::Folder;

pub const MINE: &str = "//! Mine: a test.\ngame.extend(\"chess\");\n";

pub struct Server {
    process: Child,
    _folder: Option<Folder>,
    /// As in `127.0.0.1:8064`.
    pub address: String,
    /// The lines that it prints after its address.
    pub printed: Lines<BufReader<ChildStdout>>,
}

impl Server {
    pub fn start(folder: &Folder, args: &[&str]) -> Self {
        Self::run(folder.command(&[&["serve", "--port", "0"], args].concat()))
    }

    /// A server in a folder of its own.
    pub fn fresh(args: &[&str]) -> Self {
        let folder = Folder::new();
        let mut server = Self::start(&folder, args);
        server._folder = Some(folder);
        server
    }

    pub fn run(mut command: Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut printed = BufReader::new(process.stdout.take().unwrap()).lines();
        let url = printed.next().unwrap().unwrap();
        Self {
            process,
            _folder: None,
            printed,
            address: url.trim_start_matches("http://").trim_end_matches('/').into(),
        }
    }

    /// The head of the response.
    pub fn get(&self, path: &str, headers: &[&str]) -> String {
        let mut stream = connect(&self.address);
        let lines: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        write!(stream, "GET {path} HTTP/1.1\r\n{lines}\r\n").unwrap();
        let head = BufReader::new(stream.take(10_000)).lines().map(Result::unwrap);
        head.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }

    pub fn status(&self, path: &str, headers: &[&str]) -> u16 {
        self.get(path, headers).split(' ').nth(1).unwrap().parse().unwrap()
    }

    pub fn host(&self) -> String {
        format!("Host: {}", self.address)
    }

    /// The tab of a guest who has this link.
    pub fn guest(link: &str) -> Tab {
        let (address, query) = link.trim_start_matches("http://").split_once("/?").unwrap();
        Tab::on(&format!("ws://{address}/socket?{query}"), connect(address))
    }

    /// A tab on a game, or with an empty text on the one that the printed address leads to.
    pub fn tab(&self, game: impl std::fmt::Display) -> Tab {
        Tab::on(&format!("ws://{}/socket?game={game}", self.address), connect(&self.address))
    }
}

fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_nodelay(true).unwrap();
    // Only so that a failure is not a hang.
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    stream
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

pub struct Tab {
    socket: WebSocket<TcpStream>,
    pub shared: Value,
    asked: u64,
}

impl Tab {
    fn on(url: &str, stream: TcpStream) -> Self {
        let socket = tungstenite::client(url, stream).unwrap().0;
        let mut tab = Self { socket, shared: Map::new().into(), asked: 0 };
        tab.until(|shared| shared["view"].is_object() || shared["notices"][0].is_object());
        tab
    }

    pub fn send(&mut self, request: Value) -> u64 {
        self.asked += 1;
        let envelope = json!({ "id": self.asked, "request": request });
        self.socket.send(Message::text(envelope.to_string())).unwrap();
        self.asked
    }

    /// Reads a message, and gives it if it is an answer.
    fn read(&mut self) -> Option<Value> {
        let message: Map<_, _> =
            serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
        if message.contains_key("reply") {
            return Some(message.into());
        }
        for part in message.get("parts").and_then(Value::as_array).into_iter().flatten() {
            self.shared[part["part"].as_str().unwrap()] = part["value"].clone();
        }
        None
    }

    pub fn answer(&mut self) -> Value {
        std::iter::repeat_with(|| self.read()).flatten().next().unwrap()
    }

    pub fn until(&mut self, holds: impl Fn(&Value) -> bool) {
        while !holds(&self.shared) {
            self.read();
        }
    }

    #[track_caller]
    pub fn ask(&mut self, request: Value) -> Value {
        self.send(request);
        let answer = self.answer();
        assert_eq!(answer["error"], Value::Null);
        answer["answer"]["value"].clone()
    }

    #[track_caller]
    pub fn refusal(&mut self, request: Value) -> String {
        self.send(request);
        self.answer()["error"].as_str().expect("a refusal").into()
    }

    #[track_caller]
    pub fn play(&mut self, actions: &str) {
        for action in actions.split(' ') {
            self.ask(line(action));
        }
    }

    /// Runs a line of the REPL's language, and gives its output.
    #[track_caller]
    pub fn run(&mut self, text: &str) -> String {
        self.ask(line(text))["output"].as_str().unwrap().into()
    }

    /// The texts that the editor shows.
    pub fn scripts(&mut self) -> Value {
        self.ask(json!({ "do": "scripts", "game": self.shared["game"] }))
    }

    /// Each side's seat.
    pub fn seats(&self) -> Vec<&str> {
        let seats = self.shared["players"]["seats"].as_array().unwrap();
        seats.iter().map(|chair| chair["seat"].as_str().unwrap()).collect()
    }

    pub fn history(&self) -> Vec<&str> {
        let actions = self.shared["history"]["actions"].as_array().unwrap();
        actions.iter().map(|action| action["text"].as_str().unwrap()).collect()
    }

    pub fn notices(&self) -> String {
        self.shared["notices"].to_string()
    }

    /// The numbers of the games that are not closed, the highest first.
    pub fn games(&mut self) -> Vec<u64> {
        let games = self.ask(json!({ "do": "games" }));
        let open = games.as_array().unwrap().iter().filter(|it| it["closed"] == false);
        let mut ids: Vec<_> = open.map(|game| game["id"].as_u64().unwrap()).collect();
        ids.sort_by(|one, other| other.cmp(one));
        ids
    }

    pub fn is_cut_off_by(&mut self, message: Message) -> bool {
        self.socket.send(message).is_err() || self.is_cut_off()
    }

    /// Reads on until the connection ends, or has been silent for long enough to get a heartbeat.
    pub fn is_cut_off(&mut self) -> bool {
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) if text == "{}" => return false,
                Ok(Message::Text(_)) => {}
                _ => return true,
            }
        }
    }
}

pub fn line(text: &str) -> Value {
    json!({ "do": "line", "text": text, "columns": 80 })
}

pub fn start(base: &str, modifiers: &[&str]) -> Value {
    json!({ "do": "start", "base": base, "modifiers": modifiers, "settings": [] })
}

pub fn open(text: &str) -> Value {
    json!({ "do": "open", "name": "game.pgn", "bytes": BASE64_STANDARD.encode(text) })
}
