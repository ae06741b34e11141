//! A snake's server on loopback whose replies a test decides.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;

use kingsnake::brain::{Brain, Effort, Weights};
use kingsnake::wire::Request;
use serde_json::json;

/// A status and a body. `None` hangs up, as a killed server does.
pub type Reply = Option<(u16, String)>;

/// Serves `answer`, which gets each request's path and body. Returns the URL.
pub fn mock_snake(answer: impl Fn(&str, &[u8]) -> Reply + Send + Sync + 'static) -> String {
    mock_server(move |asked| whole(answer(&asked.path, &asked.body)))
}

/// The same, for an `answer` that needs headers and gives the whole reply.
pub fn mock_server(answer: impl Fn(&Asked) -> Option<Vec<u8>> + Send + Sync + 'static) -> String {
    format!("http://{}", listen(move |stream| serve(stream, &answer)))
}

/// Gives each connection to `talk`, on a thread of its own. Returns the host and port.
pub fn listen(talk: impl Fn(TcpStream) -> Option<()> + Send + Sync + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, talk) = (listener.local_addr().unwrap(), Arc::new(talk));
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let talk = talk.clone();
            std::thread::spawn(move || talk(stream));
        }
    });
    address.to_string()
}

#[derive(Clone, Debug)]
pub struct Asked {
    /// With its query.
    pub path: String,
    pub head: Vec<String>,
    pub body: Vec<u8>,
}

impl Asked {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.iter().filter_map(|line| line.split_once(": "));
        headers.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// What the classic snake would answer, under any path and query.
    pub fn classic(&self) -> Option<Vec<u8>> {
        whole(classic(self.path.split('?').next()?, &self.body))
    }
}

/// Answers the requests of one connection.
pub fn serve(stream: impl Read + Write, answer: &dyn Fn(&Asked) -> Option<Vec<u8>>) -> Option<()> {
    let mut reader = BufReader::new(stream);
    loop {
        let lines = reader.by_ref().lines().map_while(Result::ok);
        let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        let path = head.first()?.split(' ').nth(1)?.into();
        let mut asked = Asked { path, head, body: Vec::new() };
        asked.body = vec![0; asked.header("content-length").map_or(Ok(0), str::parse).ok()?];
        reader.read_exact(&mut asked.body).ok()?;
        reader.get_mut().write_all(&answer(&asked)?).ok()?;
    }
}

pub fn whole(reply: Reply) -> Option<Vec<u8>> {
    reply.map(|(status, text)| with_status(status, text.as_bytes()))
}

pub fn with_status(status: u16, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {status} -\r\ncontent-length: {}\r\n\r\n", body.len()).as_bytes(), body]
        .concat()
}

pub fn redirect(status: u16, location: &str) -> Option<Vec<u8>> {
    Some(format!("HTTP/1.1 {status} -\r\nlocation: {location}\r\ncontent-length: 0\r\n\r\n").into())
}

/// What the classic snake would answer.
pub fn classic(path: &str, body: &[u8]) -> Reply {
    let direction = path.ends_with("/move").then(|| {
        let (request, brain) = (Request::parse(body).unwrap(), Brain::classic(&Weights::default()));
        brain.decide(request.board(), request.you(), &mut Effort::none()).direction()
    });
    Some((200, json!({"apiversion": "1", "version": "1", "move": direction}).to_string()))
}
