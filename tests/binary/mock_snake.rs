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
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, answer) = (format!("http://{}", listener.local_addr().unwrap()), Arc::new(answer));
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let answer = answer.clone();
            std::thread::spawn(move || serve(&stream, &*answer));
        }
    });
    url
}

fn serve(mut stream: &TcpStream, answer: &dyn Fn(&str, &[u8]) -> Reply) -> Option<()> {
    let mut reader = BufReader::new(stream);
    loop {
        let lines = reader.by_ref().lines().map_while(Result::ok);
        let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        let length = head.iter().find_map(|it| it.strip_prefix("content-length: ")?.parse().ok());
        let mut body = vec![0; length.unwrap_or(0)];
        reader.read_exact(&mut body).ok()?;
        let (status, text) = answer(head.first()?.split(' ').nth(1)?, &body)?;
        let reply = format!("HTTP/1.1 {status} -\r\ncontent-length: {}\r\n\r\n{text}", text.len());
        stream.write_all(reply.as_bytes()).ok()?;
    }
}

/// What the classic snake would answer.
pub fn classic(path: &str, body: &[u8]) -> Reply {
    let direction = path.ends_with("/move").then(|| {
        let (request, brain) = (Request::parse(body).unwrap(), Brain::classic(&Weights::default()));
        brain.decide(request.board(), request.you(), &mut Effort::none()).direction()
    });
    Some((200, json!({"apiversion": "1", "version": "1", "move": direction}).to_string()))
}
