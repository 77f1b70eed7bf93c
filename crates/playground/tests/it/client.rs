//! A server on a free loopback port, and just enough HTTP to talk to it.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::thread::{self, JoinHandle};

use playground::{Limits, Server, Watch};
use serde_json::{Value, json};

pub(crate) struct Playground {
    pub(crate) port: u16,
    watch: Watch,
    thread: Option<JoinHandle<()>>,
}

#[derive(Debug)]
pub(crate) struct Response {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Playground {
    pub(crate) fn start(limits: Limits) -> Self {
        let (server, watch) = (Server::bind(0, limits).unwrap(), Watch::new());
        let (port, stop) = (server.port(), watch.clone());
        let thread = Some(thread::spawn(move || server.run(&stop).unwrap()));
        Self {
            port,
            watch,
            thread,
        }
    }

    /// Sends a request with exactly these headers, and leaves its answer unread.
    pub(crate) fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let framing = format!("Connection: close\r\nContent-Length: {}\r\n", body.len());
        self.write(&format!("{line} HTTP/1.1\r\n{headers}{framing}\r\n{body}"))
    }

    pub(crate) fn write(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    pub(crate) fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    pub(crate) fn get(&self, path: &str) -> Response {
        receive(self.send(&format!("GET {path}"), &self.host(), ""))
    }

    pub(crate) fn post(&self, path: &str, request: &Value) -> Response {
        receive(self.send(
            &format!("POST /api/{path}"),
            &self.host(),
            &request.to_string(),
        ))
    }
}

impl Drop for Playground {
    fn drop(&mut self) {
        self.watch.stop();
        self.thread.take().unwrap().join().unwrap();
    }
}

pub(crate) fn receive(mut stream: TcpStream) -> Response {
    let mut bytes = Vec::new();
    // A server that refuses a long request may reset the connection after its answer.
    let _ = stream.read_to_end(&mut bytes);
    let text = String::from_utf8_lossy(&bytes);
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    Response {
        status: head[9..12].parse().unwrap(),
        head: head.into(),
        body: body.into(),
    }
}

/// Plays one view as the page does.
pub(crate) struct Player {
    playground: Playground,
    view: String,
    pub(crate) scene: Value,
}

impl Player {
    pub(crate) fn open(view: &str, game: Value) -> Self {
        let playground = Playground::start(Limits::default());
        let mut player = Self {
            playground,
            view: view.into(),
            scene: json!({"game": game}),
        };
        player.act(Value::Null);
        player
    }

    pub(crate) fn request(&self, kind: &str, action: Value) -> Response {
        let request =
            json!({"game": self.scene["game"], "look": self.scene["look"], "action": action});
        self.playground
            .post(&format!("{}/{kind}", self.view), &request)
    }

    fn granted(&self, kind: &str, action: Value) -> Value {
        let response = self.request(kind, action);
        assert_eq!(response.status, 200, "{}", response.body);
        serde_json::from_str(&response.body).unwrap()
    }

    pub(crate) fn act(&mut self, action: Value) -> &mut Self {
        self.scene = self.granted("act", action);
        self
    }

    pub(crate) fn tap(&mut self, squares: &str) -> &mut Self {
        for square in squares.split(' ') {
            self.act(json!({"do": "tap", "square": square}));
        }
        self
    }

    pub(crate) fn set(&mut self, name: &str, value: &str) -> &mut Self {
        self.act(json!({"do": "set", "name": name, "value": value}))
    }

    pub(crate) fn paste(&mut self, text: &str) -> &mut Self {
        self.act(json!({"do": "paste", "text": text}))
    }

    pub(crate) fn ask(&mut self, question: &str) -> &mut Self {
        self.scene = self.granted("ask", json!({"do": question}));
        self
    }

    pub(crate) fn generate(&mut self, difficulty: &str) -> &mut Self {
        self.scene = self.granted("ask", json!({"do": "generate", "difficulty": difficulty}));
        self
    }

    /// The words with which an action is refused as bad input.
    pub(crate) fn refusal(&self, action: Value) -> String {
        let response = self.request("act", action);
        assert_eq!(response.status, 400, "{}", response.body);
        response.body
    }

    pub(crate) fn status(&self) -> &str {
        self.scene["status"]["value"].as_str().unwrap()
    }

    pub(crate) fn outlook(&self) -> Value {
        self.granted("outlook", Value::Null)["value"].take()
    }

    pub(crate) fn game(&self, field: &str) -> &str {
        self.scene["game"][field].as_str().unwrap_or_default()
    }

    pub(crate) fn notes(&self) -> String {
        let notes = self.scene["notes"].as_array().unwrap().iter();
        notes
            .map(|note| note["text"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The names of the squares with a mark, from the top left.
    pub(crate) fn marked(&self, mark: &str) -> String {
        let cells = self.scene["board"]["cells"].as_array().unwrap().iter();
        let marked = cells.filter(|cell| cell["marks"].as_array().unwrap().contains(&mark.into()));
        marked
            .map(|cell| cell["name"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    }
}
