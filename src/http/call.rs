//! One outgoing call: its certificates, its proxy, its login and its redirects.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use ureq::http::header::{AUTHORIZATION, CONTENT_TYPE, COOKIE, LOCATION};
use ureq::http::{Method, Request, Response};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, AsSendBody, Error, Proxy};

use super::Cookies;
use super::proxy::proxy_for;
use crate::record::printable;
use crate::url::Url;

/// As many as the official CLI follows.
const MAX_REDIRECTS: usize = 10;
/// For a call that names none. A snake's first may have to wake it.
const USUAL_TIMEOUT: Duration = Duration::from_secs(5);
/// Enough for the most games that run at once.
const IDLE_CONNECTIONS: usize = 256;

pub(crate) struct Call<'a> {
    pub url: &'a Url,
    /// Makes it a POST.
    pub json: Option<&'a str>,
    /// An `Authorization` header. With one, no redirect is followed, as it could lead elsewhere.
    pub token: Option<&'a str>,
    /// For the whole call, with its redirects.
    pub timeout: Option<Duration>,
    pub max_reply_bytes: u64,
}

/// None quotes a secret.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CallError {
    #[error("no answer in time")]
    Timeout,
    #[error("the reply is too large")]
    TooLarge,
    #[error("the connection was cut")]
    Cut,
    #[error("{0}")]
    Other(String),
}

impl Call<'_> {
    /// The reply, whatever its status.
    pub fn send(&self) -> Result<Response<Vec<u8>>, CallError> {
        self.send_with(&mut Cookies::default())
    }

    /// The same, for calls that share `cookies`.
    pub fn send_with(&self, cookies: &mut Cookies) -> Result<Response<Vec<u8>>, CallError> {
        let (start, mut url, mut json) = (Instant::now(), self.url.clone(), self.json);
        for _ in 0..=MAX_REDIRECTS {
            let time_left = self.timeout.map(|all| all.saturating_sub(start.elapsed()));
            let reply = self.hop(&url, json, cookies.header(&url), time_left)?;
            cookies.keep(&url, reply.headers());
            let location = reply.headers().get(LOCATION).filter(|_| self.token.is_none());
            let location = match (reply.status().as_u16(), location) {
                (307 | 308, Some(location)) => location,
                (301..=303, Some(location)) => {
                    json = None;
                    location
                }
                _ => return Ok(reply),
            };
            url = url
                .redirected(&String::from_utf8_lossy(location.as_bytes()))
                .map_err(|_| CallError::Other("a redirect to no valid URL".into()))?;
        }
        Err(CallError::Other(format!("more than {MAX_REDIRECTS} redirects")))
    }

    fn hop(
        &self,
        url: &Url,
        json: Option<&str>,
        cookie: Option<String>,
        timeout: Option<Duration>,
    ) -> Result<Response<Vec<u8>>, CallError> {
        let proxy = proxy_for(url).map_err(|error| CallError::Other(error.to_string()))?;
        let mut request = Request::builder().uri(url.target());
        if let Some(authorization) = self.token.map(String::from).or(url.authorization()) {
            request = request.header(AUTHORIZATION, authorization);
        }
        if let Some(cookie) = cookie {
            request = request.header(COOKIE, cookie);
        }
        let exchange = || {
            let agent = agent_for(proxy.clone());
            let (head, body) = match json {
                Some(json) => {
                    let post =
                        request.method(Method::POST).header(CONTENT_TYPE, "application/json");
                    run(&agent, post.body(json)?, timeout)?
                }
                None => run(&agent, request.body(())?, timeout)?,
            }
            .into_parts();
            let body = body.into_with_config().limit(self.max_reply_bytes).read_to_vec()?;
            Ok(Response::from_parts(head, body))
        };
        exchange().map_err(|error| self.failure(error, proxy.as_ref()))
    }

    fn failure(&self, error: Error, proxy: Option<&Proxy>) -> CallError {
        let cut = [ErrorKind::UnexpectedEof, ErrorKind::ConnectionReset];
        match error {
            Error::Timeout(_) => CallError::Timeout,
            Error::BodyExceedsLimit(_) => CallError::TooLarge,
            Error::Io(error) if cut.contains(&error.kind()) => CallError::Cut,
            error => {
                let cause = printable(&self.url.scrub(&error.to_string()));
                let way = proxy.map(|it| format!(", by the proxy {}:{}", it.host(), it.port()));
                CallError::Other(cause + &way.unwrap_or_default())
            }
        }
    }
}

fn run(
    agent: &Agent,
    request: Request<impl AsSendBody>,
    timeout: Option<Duration>,
) -> Result<Response<ureq::Body>, Error> {
    // The agent keeps the certificates only from a call with no settings of its own, such as a
    // snake's greeting. Without one, loading them would count against every move.
    agent.run(match timeout {
        Some(_) => agent.configure_request(request).timeout_global(timeout).build(),
        None => request,
    })
}

/// All calls share their connections: a server with one thread serves no second one while the
/// first is open.
fn agent_for(proxy: Option<Proxy>) -> Agent {
    static AGENTS: LazyLock<Mutex<HashMap<Option<Proxy>, Agent>>> = LazyLock::new(Mutex::default);
    let new_agent = |proxy: &Option<Proxy>| {
        // ring has no post-quantum key exchange. Of the providers that do, aws-lc takes long to
        // build, and graviola panics on older processors.
        #[allow(deprecated)]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(provider.into());
        Agent::config_builder()
            .proxy(proxy.clone())
            .tls_config(tls.build())
            .timeout_global(Some(USUAL_TIMEOUT))
            .max_redirects(0)
            .http_status_as_error(false)
            .max_idle_connections(IDLE_CONNECTIONS)
            .max_idle_connections_per_host(IDLE_CONNECTIONS)
            .user_agent(concat!("kingsnake/", env!("CARGO_PKG_VERSION")))
            .build()
            .new_agent()
    };
    let mut agents = AGENTS.lock().expect("making an agent does not panic");
    agents.entry(proxy).or_insert_with_key(new_agent).clone()
}
