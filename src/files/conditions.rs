//! What must be the same for work to be added to earlier work.

use serde::{Deserialize, Serialize};

const SEPARATOR: &str = "; ";

/// A list of facts in words, so that a refusal can name the one that changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Conditions(String);

impl FromIterator<String> for Conditions {
    fn from_iter<Facts: IntoIterator<Item = String>>(facts: Facts) -> Self {
        Self(Vec::from_iter(facts).join(SEPARATOR))
    }
}

impl Conditions {
    /// `text`, which may be a stranger's, so that it reads back as one.
    pub fn one_fact(text: &str) -> String {
        text.replace(SEPARATOR, ", ")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn facts(&self) -> impl Iterator<Item = &str> {
        self.0.split(SEPARATOR)
    }

    /// The first way in which these stored conditions differ from `wanted`.
    pub fn against(&self, wanted: &Self) -> Option<String> {
        let mut facts = self.padded().zip(wanted.padded()).take_while(|&pair| pair != (None, None));
        let (found, wanted) = facts.find(|(a, b)| a != b)?;
        let [found, wanted] =
            [found, wanted].map(|fact| fact.map_or("nothing".into(), |it| format!("\"{it}\"")));
        Some(format!("it has {found} where this run has {wanted}"))
    }

    fn padded(&self) -> impl Iterator<Item = Option<&str>> {
        self.facts().map(Some).chain(std::iter::repeat(None))
    }
}
