//! The cookies of one run.

use std::collections::{BTreeMap, HashMap};

use cookie::Cookie;
use ureq::http::header::SET_COOKIE;
use ureq::http::{HeaderMap, Uri};

use crate::url::Url;

/// Each goes back only to the scheme, host and port that set it.
#[derive(Default)]
pub(crate) struct Cookies(HashMap<String, BTreeMap<String, String>>);

impl Cookies {
    pub(super) fn keep(&mut self, url: &Url, reply: &HeaderMap) {
        let lines = reply.get_all(SET_COOKIE).into_iter().filter_map(|line| line.to_str().ok());
        for cookie in lines.filter_map(|line| Cookie::parse(line).ok()) {
            let kept = self.0.entry(origin(url)).or_default();
            kept.insert(cookie.name().into(), cookie.stripped().to_string());
        }
    }

    /// The `Cookie` header for a request to `url`.
    pub(super) fn header(&self, url: &Url) -> Option<String> {
        let pairs = self.0.get(&origin(url))?.values().map(String::as_str);
        Some(Vec::from_iter(pairs).join("; "))
    }
}

fn origin(url: &Url) -> String {
    let uri = url.target().parse::<Uri>().unwrap_or_default();
    format!("{:?} {:?}", uri.scheme_str(), uri.authority())
}
