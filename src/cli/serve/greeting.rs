//! What `serve` prints at its start. Anything but a terminal may be a host's log, and gets no secret
//! that the user already has.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::{Error, Result, anyhow, ensure};

use crate::server::Secret;

pub struct Greeting {
    pub path_prefix: Option<Secret>,
    pub dev_token: Option<Secret>,
    is_terminal: bool,
    /// The greeting is then the only way to learn it.
    is_token_made: bool,
}

impl Greeting {
    pub fn new(path_prefix: Option<&str>, is_terminal: bool) -> Result<Self> {
        let path_prefix = path_prefix.map(Secret::path_prefix).transpose().map_err(Error::msg)?;
        Ok(Self { path_prefix, dev_token: None, is_terminal, is_token_made: false })
    }

    /// Adds the link to the dev routes, with the token that is `given` or else a new one.
    pub fn with_dev(self, given: Option<&str>, host: IpAddr) -> Result<Self> {
        let token = match given {
            Some(text) => Secret::token(text).map_err(Error::msg)?,
            None => {
                ensure!(
                    self.is_terminal || host.is_loopback(),
                    "--dev on a public address needs --dev-token, or a terminal to show a new one"
                );
                Secret::random_token().map_err(|error| anyhow!("cannot make a token: {error}"))?
            }
        };
        Ok(Self { dev_token: Some(token), is_token_made: given.is_none(), ..self })
    }

    pub fn text(&self, address: SocketAddr, metrics: Option<SocketAddr>) -> String {
        let mut url = local_url(address);
        if let Some(prefix) = &self.path_prefix {
            url += if self.is_terminal { prefix.expose() } else { "/YOUR-SECRET" };
        }
        let quoted = |url: &str| shlex::try_quote(url).unwrap_or_default().into_owned();
        let (ours, classic) = (quoted(&url), quoted(&format!("{url}/classic")));
        let mut text = format!(
            "Kingsnake is at {url}\nStart a game with the official CLI, or with `kingsnake` in its place:\n  \
             battlesnake play -n kingsnake -u {ours} -n classic -u {classic} -v\n"
        );
        if let Some(token) = &self.dev_token {
            let is_shown = self.is_terminal || self.is_token_made;
            let token = if is_shown { token.expose() } else { "YOUR-TOKEN" };
            text += &format!("Review games at {url}/dev?token={token}\n");
        }
        if let Some(address) = metrics {
            text += &format!("Metrics are at {}/metrics\n", local_url(address));
        }
        text
    }
}

fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("http://{address}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_printed_command_quotes_what_a_shell_would_expand() {
        let text = Greeting::new(None, true).unwrap().text("[::1]:80".parse().unwrap(), None);
        assert!(text.contains("-u 'http://[::1]:80' -n classic -u 'http://[::1]:80/classic'"));
    }

    fn link(token: Option<&str>, address: &str, is_terminal: bool) -> Result<String> {
        let address: SocketAddr = address.parse()?;
        let greeting = Greeting::new(Some("hush/"), is_terminal)?.with_dev(token, address.ip())?;
        Ok(greeting.text(address, None).split_whitespace().last().unwrap().into())
    }

    #[test]
    fn only_a_terminal_is_shown_the_secrets_that_were_given() {
        let link = |is_terminal| link(Some("open-sesame"), "0.0.0.0:80", is_terminal).unwrap();
        assert_eq!(link(true), "http://127.0.0.1:80/hush/dev?token=open-sesame");
        assert_eq!(link(false), "http://127.0.0.1:80/YOUR-SECRET/dev?token=YOUR-TOKEN");
    }

    #[test]
    fn each_start_makes_a_new_token_but_not_for_the_log_of_a_public_server() {
        for (address, is_terminal) in [("127.0.0.1:80", false), ("0.0.0.0:80", true)] {
            let link = || link(None, address, is_terminal).unwrap();
            assert_ne!(link(), link());
        }
        assert!(link(None, "0.0.0.0:80", false).is_err());
    }
}
