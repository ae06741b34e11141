//! Which calls go through the proxy that the environment names.

use std::net::IpAddr;

use ureq::Proxy;
use ureq::http::Uri;

use crate::url::Url;

/// In the order in which `Proxy::try_from_env` reads them.
const VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

/// It names the variable alone, since the value may hold a password.
#[derive(Debug, thiserror::Error)]
#[error("{0} is not a proxy's URL, of the form SCHEME://[USER:PASSWORD@]HOST[:PORT]")]
pub(super) struct BadProxy(&'static str);

/// None for an address on this machine, since a proxy would look for it on its own, and for those
/// in `NO_PROXY`.
pub(super) fn proxy_for(url: &Url) -> Result<Option<Proxy>, BadProxy> {
    let server = url.to_string().parse::<Uri>().unwrap_or_default();
    let setting = |name| Some((name, std::env::var_os(name).filter(|value| !value.is_empty())?));
    match VARIABLES.into_iter().find_map(setting) {
        _ if is_loopback(&server) => Ok(None),
        // ureq would skip it, and call directly.
        Some((name, value)) if !value.to_str().is_some_and(is_proxy) => Err(BadProxy(name)),
        _ => Ok(Proxy::try_from_env().filter(|proxy| !proxy.is_no_proxy(&server))),
    }
}

fn is_proxy(text: &str) -> bool {
    // An unescaped slash in a password would make the user's name the host.
    let is_whole = |uri: &Uri| uri.path_and_query().is_none_or(|it| !it.as_str().contains('@'));
    Proxy::new(text).is_ok_and(|proxy| is_whole(proxy.uri()))
}

fn is_loopback(uri: &Uri) -> bool {
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']', '.']).to_ascii_lowercase();
    match host.parse::<IpAddr>() {
        Ok(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
        Err(_) => host == "localhost" || host.ends_with(".localhost"),
    }
}

#[cfg(test)]
mod tests {
    use super::is_loopback;

    #[test]
    fn every_name_for_this_machine_is_loopback() {
        let is_local = |host: &&str| is_loopback(&format!("http://{host}:8000").parse().unwrap());
        let local = ["127.0.0.1", "127.8.0.2", "[::1]", "LocalHost", "a.localhost", "0.0.0.0"];
        assert!(local.iter().all(is_local));
        assert!(!["localhost.example", "127.0.0.1.example", "192.0.2.1"].iter().any(is_local));
    }
}
