//! Which calls go through the proxy that the environment names.

use std::net::IpAddr;

use ureq::Proxy;
use ureq::http::Uri;

/// None for an address on this machine, since a proxy would look for it on its own.
pub(super) fn proxy_for(url: &str) -> Option<Proxy> {
    Proxy::try_from_env().filter(|_| !is_loopback(url))
}

fn is_loopback(url: &str) -> bool {
    let Ok(uri) = url.parse::<Uri>() else { return false };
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
        let is_local = |host: &&str| is_loopback(&format!("http://{host}:8000/snake"));
        let local = ["127.0.0.1", "127.8.0.2", "[::1]", "LocalHost", "a.localhost", "0.0.0.0"];
        assert!(local.iter().all(is_local));
        assert!(!["localhost.example", "127.0.0.1.example", "192.0.2.1"].iter().any(is_local));
    }
}
