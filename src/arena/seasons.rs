//! A ladder's seasons, as its page offers them.

use super::document::{Document, Node};
use super::links::{entry_in, parameter, season_in};
use super::pages::{links, plain_texts, text_of};

/// The season on show is this near to the links of the others.
const MAX_PICKER_DEPTH: usize = 4;

pub(super) struct Seasons {
    pub others: Vec<Season>,
    /// The plain texts that may name the season on show.
    shown: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Season {
    pub name: String,
    pub id: String,
}

impl Seasons {
    pub fn on(page: &Document) -> Self {
        let is_season = |&(_, href): &(Node, &str)| {
            parameter(href, "page").is_none() && entry_in(href).is_none()
        };
        let season = |(link, href)| Some((link, season_in(href)?));
        let found = Vec::from_iter(links(page.root()).filter(is_season).filter_map(season));
        let words = |within| {
            let words = plain_texts(within).filter(|it| it.contains(char::is_alphanumeric));
            Vec::from_iter(words.map(String::from))
        };
        let shown = match found.first() {
            Some((link, _)) => {
                let mut around = link.outwards().take(MAX_PICKER_DEPTH).map(words);
                around.find(|it| !it.is_empty()).unwrap_or_default()
            }
            None => words(page.root()),
        };
        let others = found.into_iter().map(|(it, id)| Season { name: text_of(it), id: id.into() });
        Self { others: others.collect(), shown }
    }

    pub fn other(&self, asked: &str) -> Option<&Season> {
        self.others.iter().find(|it| it.id == asked || is_called(&it.name, asked))
    }

    pub fn shows(&self, asked: &str) -> bool {
        let is_name = |name: &&String| name.contains(char::is_alphabetic);
        self.shown.iter().filter(is_name).any(|name| is_called(name, asked))
    }

    /// Empty where the page offers no choice.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let shown = self.shown.last().filter(|_| !self.others.is_empty());
        shown.into_iter().chain(self.others.iter().map(|it| &it.name)).cloned()
    }
}

/// "Season 2" also answers to "2".
fn is_called(name: &str, asked: &str) -> bool {
    let (name, asked) = (name.to_lowercase(), asked.trim().to_lowercase());
    name == asked || name.strip_prefix("season ") == Some(&asked)
}
