//! Certificates and proxies. The one host that is not on loopback is a mock proxy's invention.

use std::io::{Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use crate::mock_snake::*;
use crate::support::{complaint, kingsnake, printed};

const FAR_SNAKE: &str = "http://snake.invalid";

fn play(url: &str) -> assert_cmd::Command {
    kingsnake(&["play", url, "classic", "-W5", "-H5", "-r1", "-t60000"])
}

#[track_caller]
fn assert_plays(command: &mut assert_cmd::Command) {
    let result = printed(command);
    assert!(result.contains("Game over") && !result.contains("error"), "{result}");
}

/// A proxy that plays the classic snake at the end of every tunnel, and the logins that it got.
fn http_proxy() -> (String, Arc<Mutex<Vec<String>>>) {
    let logins = Arc::<Mutex<Vec<String>>>::default();
    let seen = logins.clone();
    let url = mock_server(move |asked| {
        if asked.path != "snake.invalid:80" {
            return asked.classic().filter(|_| asked.header("proxy-authorization").is_none());
        }
        seen.lock().unwrap().push(asked.header("proxy-authorization").unwrap_or("").into());
        Some(b"HTTP/1.1 200 -\r\n\r\n".into())
    });
    (url, logins)
}

#[cfg(target_os = "linux")]
#[test]
fn a_certificate_is_trusted_if_the_system_trusts_it() {
    use rustls::{ServerConfig, ServerConnection, StreamOwned};

    let [ours, other] =
        [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap());
    let key = ours.signing_key.serialize_der().try_into().unwrap();
    #[allow(deprecated)]
    let config = ServerConfig::builder().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![ours.cert.der().clone()], key).unwrap());
    let address = listen(move |stream| {
        let tls = StreamOwned::new(ServerConnection::new(config.clone()).ok()?, stream);
        serve(tls, &Asked::classic)
    });
    let (scratch, url) = (crate::scratch::Scratch::new(), format!("https://{address}"));
    let store = |pem: String| scratch.file("store.pem", pem);
    assert_plays(play(&url).env("SSL_CERT_FILE", store(ours.cert.pem())));
    let refusal = complaint(play(&url).env("SSL_CERT_FILE", store(other.cert.pem())));
    assert!(refusal.contains("certificate"), "{refusal}");
}

#[test]
fn a_far_snake_is_asked_through_the_proxy_even_after_a_redirect_from_loopback() {
    let near = mock_server(|asked| redirect(307, &format!("{FAR_SNAKE}{}", asked.path)));
    for url in [FAR_SNAKE, &near] {
        let (proxy, logins) = http_proxy();
        assert_plays(play(url).env("http_proxy", proxy.replace("//", "//user:hunter2@")));
        assert_eq!(logins.lock().unwrap()[0], "Basic dXNlcjpodW50ZXIy");
    }
}

#[test]
fn a_socks_proxy_is_used() {
    let proxy = listen(|mut stream| {
        let (mut greeting, mut request) = ([0; 2], [0; 5 + "snake.invalid".len() + 2]);
        stream.read_exact(&mut greeting).ok()?;
        stream.read_exact(&mut vec![0; greeting[1].into()]).ok()?;
        stream.write_all(&[5, 0]).ok()?;
        stream.read_exact(&mut request).ok()?;
        stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).ok()?;
        serve(stream, &Asked::classic)
    });
    assert_plays(play(FAR_SNAKE).env("ALL_PROXY", format!("socks5h://{proxy}")));
}

#[test]
fn a_proxy_that_cannot_be_used_is_an_error_without_its_password() {
    let refusing = mock_snake(|_, _| Some((407, String::new())));
    for (proxy, cause) in [
        ("http://user:hunter2 @127.0.0.1:8199", "HTTPS_PROXY is not a proxy's URL"),
        ("http://127.0.0.1:8199/hunter2@127.0.0.1", "HTTPS_PROXY is not a proxy's URL"),
        ("gopher://user:hunter2@127.0.0.1:8199", "HTTPS_PROXY is not a proxy's URL"),
        (&refusing.replace("//", "//user:hunter2@"), "by the proxy 127.0.0.1:"),
    ] {
        for mut command in [play(FAR_SNAKE), kingsnake(&["ladder", "a", "--base-url", FAR_SNAKE])] {
            let refusal = complaint(command.env("HTTPS_PROXY", proxy));
            assert!(refusal.contains(cause) && !refusal.contains("hunter2"), "{refusal}");
        }
    }
}

#[test]
fn a_snake_on_loopback_is_not_asked_through_a_proxy() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = calls.clone();
    let proxy = mock_snake(move |_, _| {
        counted.fetch_add(1, Ordering::Relaxed);
        None
    });
    let url = mock_snake(classic);
    for variable in ["HTTPS_PROXY", "http_proxy", "ALL_PROXY"] {
        assert_plays(play(&url).env(variable, &proxy));
    }
    let mut import = kingsnake(&["import", "some-game", "--base-url", &url]);
    import.env("HTTPS_PROXY", &proxy).assert().failure();
    assert_eq!(calls.load(Ordering::Relaxed), 0);
}
