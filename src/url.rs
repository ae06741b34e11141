//! A URL that keeps its secrets. Its user, password, path and query go to its own server alone.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use iri_string::types::{IriAbsoluteStr, IriReferenceStr};
use percent_encoding::percent_decode_str;
use ureq::http::Uri;

use crate::brain::PRESETS;

/// Prints as its scheme, host and port, and a preset's name if its path ends in one.
#[derive(Clone, PartialEq)]
pub(crate) struct Url {
    /// Such as `https://example.com:8443`.
    server: String,
    /// `USER:PASSWORD`, percent-encoded.
    login: Option<String>,
    path: String,
    query: Option<String>,
}

/// It does not quote the text, in which a secret cannot be told from the rest.
#[derive(Debug, thiserror::Error)]
#[error("not a URL of the form http[s]://[USER:PASSWORD@]HOST[:PORT][/PATH][?QUERY]")]
pub(crate) struct NotAUrl;

impl Url {
    /// Whether `text` is meant as a URL, well formed or not.
    pub fn is_meant(text: &str) -> bool {
        text.contains("://")
    }

    pub fn parse(text: &str) -> Result<Self, NotAUrl> {
        let uri: Uri = text.parse().map_err(|_| NotAUrl)?;
        let scheme = uri.scheme_str().filter(|it| ["http", "https"].contains(it)).ok_or(NotAUrl)?;
        let authority = uri.authority().ok_or(NotAUrl)?;
        let (login, place) = authority.as_str().rsplit_once('@').unzip();
        let (place, host) = (place.unwrap_or(authority.as_str()), authority.host());
        // A password with a slash in it would otherwise be printed as the port.
        if host.is_empty() || (place != host && authority.port().is_none()) {
            return Err(NotAUrl);
        }
        Ok(Self {
            server: format!("{scheme}://{}", place.to_ascii_lowercase()),
            login: login.map(String::from),
            path: uri.path().into(),
            query: uri.query().map(String::from),
        })
    }

    /// What may be printed of a text that could be a URL.
    pub fn masked(text: &str) -> String {
        match Self::parse(text) {
            Ok(url) => url.to_string(),
            Err(_) if Self::is_meant(text) => "<a URL>".into(),
            Err(_) => text.into(),
        }
    }

    /// A name for each of `urls`. Those that differ and would print alike get their places in the list.
    pub fn names(urls: &[Option<Self>]) -> Vec<Option<String>> {
        let name = |(at, url): (usize, &Option<Self>)| {
            let url = url.as_ref()?;
            let is_double = |other: &Self| other != url && other.to_string() == url.to_string();
            let has_double = urls.iter().flatten().any(is_double);
            Some(if has_double { format!("{url} #{}", at + 1) } else { url.to_string() })
        };
        urls.iter().enumerate().map(name).collect()
    }

    /// Tells two snakes on one port apart in a file. The mark is too short to give a path away,
    /// and leaves out the password, which may change while the snake stays.
    pub fn identity(&self) -> String {
        if !self.hides_a_route() {
            return self.to_string();
        }
        let (path, query) = (self.path.trim_end_matches('/'), self.query.as_deref().unwrap_or(""));
        format!("{self} (path {:04x})", crc32fast::hash(format!("{path}?{query}").as_bytes()) >> 16)
    }

    /// Whether printing leaves anything out.
    pub fn has_secret(&self) -> bool {
        self.login.is_some() || self.hides_a_route()
    }

    fn hides_a_route(&self) -> bool {
        self.query.is_some() || self.path.trim_matches('/') != self.preset().unwrap_or("")
    }

    fn preset(&self) -> Option<&str> {
        let is_end = |name: &&str| self.path.trim_end_matches('/').ends_with(&format!("/{name}"));
        PRESETS.iter().map(|(name, _)| *name).find(is_end)
    }

    /// `text` without any word of the hidden parts, since a server may echo them in any escaping.
    pub fn scrub(&self, text: &str) -> String {
        let parts = [self.login.as_deref(), Some(&self.path), self.query.as_deref()];
        let hidden = Vec::from_iter(parts.into_iter().flatten()).join(" ");
        let decoded = percent_decode_str(&hidden).decode_utf8_lossy();
        let hidden = format!("{hidden} {decoded} {}", self.encoded_login().unwrap_or_default());
        let is_gap = |c: char| !c.is_alphanumeric();
        let scrubbed = |piece: &str| {
            let word = piece.trim_end_matches(is_gap);
            let is_hidden = !word.is_empty() && hidden.split(is_gap).any(|it| it == word);
            if is_hidden { format!("***{}", &piece[word.len()..]) } else { piece.into() }
        };
        text.split_inclusive(is_gap).map(scrubbed).collect()
    }

    /// With `route` after its path. Both keep their queries.
    pub fn joined(&self, route: &str) -> Self {
        let (path, query) = route.split_once('?').map_or((route, None), |it| (it.0, Some(it.1)));
        let queries = Vec::from_iter(query.into_iter().chain(self.query.as_deref()));
        Self {
            path: format!("{}{path}", self.path.trim_end_matches('/')),
            query: (!queries.is_empty()).then(|| queries.join("&")),
            ..self.clone()
        }
    }

    /// Without `ending` at the end of its path, if that is there.
    pub fn above(&self, ending: &str) -> Self {
        let path = self.path.trim_end_matches('/');
        Self { path: path.strip_suffix(ending).unwrap_or(path).into(), ..self.clone() }
    }

    /// Where a `Location` header leads. The login follows only to the same server, or to its HTTPS.
    pub fn redirected(&self, location: &str) -> Result<Self, NotAUrl> {
        let base = format!("{}{}", self.server, self.path);
        let base = IriAbsoluteStr::new(&base).map_err(|_| NotAUrl)?;
        let location = IriReferenceStr::new(location).map_err(|_| NotAUrl)?;
        let mut next = Self::parse(&location.resolve_against(base).to_string())?;
        if [&self.server, &self.server.replacen("http:", "https:", 1)].contains(&&next.server) {
            next.login = next.login.or(self.login.clone());
        }
        Ok(next)
    }

    /// For the call itself, and never for printing. It has no login.
    pub fn target(&self) -> String {
        let query = self.query.as_ref().map(|query| format!("?{query}")).unwrap_or_default();
        format!("{}{}{query}", self.server, self.path)
    }

    /// The `Authorization` header for its login.
    pub fn authorization(&self) -> Option<String> {
        self.encoded_login().map(|login| format!("Basic {login}"))
    }

    fn encoded_login(&self) -> Option<String> {
        let login = self.login.as_ref()?;
        let (user, password) = login.split_once(':').unwrap_or((login, ""));
        let bytes = Vec::from_iter(percent_decode_str(&format!("{user}:{password}")));
        Some(BASE64_STANDARD.encode(bytes))
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.server)?;
        self.preset().map_or(Ok(()), |preset| write!(f, "/{preset}"))
    }
}

impl fmt::Debug for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(text: &str) -> Url {
        Url::parse(text).unwrap()
    }

    #[test]
    fn only_the_server_and_a_preset_are_printed() {
        for (text, printed) in [
            ("http://user:p@w@host:8000/SECRET?key=K#part", "http://host:8000"),
            ("HTTPS://Host/SECRET/classic/", "https://host/classic"),
            ("http://[::1]:80/classic?key=K", "http://[::1]:80/classic"),
            ("http://host/SECRET/tour/safe", "http://host/tour/safe"),
            ("http://user:pass/word@host", "<a URL>"),
            ("ftp://host/SECRET", "<a URL>"),
            ("classic:mine.toml", "classic:mine.toml"),
        ] {
            assert_eq!(Url::masked(text), printed);
        }
    }

    #[test]
    fn two_on_one_port_differ() {
        let urls = ["http://h/a", "classic", "http://h/b", "http://h/classic"];
        let names = Url::names(&urls.map(|it| Url::parse(it).ok()));
        let names = Vec::from_iter(names.iter().map(Option::as_deref));
        assert_eq!(
            names,
            [Some("http://h #1"), None, Some("http://h #3"), Some("http://h/classic")]
        );
    }

    #[test]
    fn an_echo_is_scrubbed_in_any_escaping() {
        let secret = url("http://me:p%41w@h/top-secret?key=K");
        let echo = r"no \/top-secret\/move?key=K&amp; for me:pAw, Basic bWU6cEF3";
        assert_eq!(secret.scrub(echo), r"no \/***-***\/move?***=***&amp; for ***:***, Basic ***");
    }

    #[test]
    fn a_login_follows_a_redirect_only_to_its_own_server() {
        let from = url("https://me:pw@h/a/move?key=K");
        for (location, target, has_login) in [
            ("../b/move", "https://h/b/move", true),
            ("https://h/c?d", "https://h/c?d", true),
            ("//other/move", "https://other/move", false),
            ("https://h:8443/", "https://h:8443/", false),
            ("http://h/", "http://h/", false),
        ] {
            let next = from.redirected(location).unwrap();
            assert_eq!((&*next.target(), next.authorization().is_some()), (target, has_login));
        }
        assert!(url("http://me:pw@h").redirected("https://h/").unwrap().authorization().is_some());
    }
}
