//! Which of a page's tags and texts lie inside which. `html5gum` reads the HTML.

use std::collections::HashMap;

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// An element below this depth gets no children, which bounds every walk outwards.
const MAX_DEPTH: usize = 64;
/// These have no end tag.
const EMPTY: [&str; 8] = ["br", "col", "hr", "img", "input", "link", "meta", "wbr"];

/// The nodes in the order of the page, so that each is followed by those inside it.
pub(super) struct Document(Vec<Item>);

#[derive(Default)]
struct Item {
    /// Empty for a text.
    tag: String,
    text: String,
    attributes: HashMap<String, String>,
    parent: Option<usize>,
    descendants: usize,
}

/// An element or a text.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    items: &'a [Item],
    at: usize,
}

impl Document {
    pub fn parse(html: &str) -> Self {
        let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let (mut items, mut open) = (vec![Item::default()], vec![0]);
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            let (item, is_empty) = match token {
                Token::String(text) => (Item { text: string(&text), ..Item::default() }, true),
                Token::StartTag(start) => {
                    let tag = string(&start.name);
                    while open.pop_if(|&mut at| ends(&tag, &items[at].tag)).is_some() {}
                    let is_empty = start.self_closing || EMPTY.contains(&&*tag);
                    let attributes = start.attributes.iter().map(|it| (string(it.0), string(it.1)));
                    (Item { tag, attributes: attributes.collect(), ..Item::default() }, is_empty)
                }
                Token::EndTag(end) => {
                    let depth = open.iter().rposition(|&at| items[at].tag.as_bytes() == *end.name);
                    open.truncate(depth.unwrap_or(open.len()));
                    continue;
                }
                _ => continue,
            };
            items.push(Item { parent: open.last().copied(), ..item });
            open.iter().for_each(|&at| items[at].descendants += 1);
            if !is_empty && open.len() < MAX_DEPTH {
                open.push(items.len() - 1);
            }
        }
        Self(items)
    }

    pub fn root(&self) -> Node<'_> {
        Node { items: &self.0, at: 0 }
    }
}

/// Whether the start of `next` ends the element `open`, whose end tag may be left out.
fn ends(next: &str, open: &str) -> bool {
    matches!((next, open), ("tr", "tr") | ("li", "li") | ("p", "p") | ("tr" | "td", "td" | "th"))
}

impl<'a> Node<'a> {
    pub fn tag(self) -> &'a str {
        &self.items[self.at].tag
    }

    /// Empty for an element.
    pub fn text(self) -> &'a str {
        &self.items[self.at].text
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.items[self.at].attributes.get(name).map(String::as_str)
    }

    /// Itself, and then the elements around it.
    pub fn outwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |it| Some(Self { at: it.items[it.at].parent?, ..*it }))
    }

    /// Itself, and then all that is inside it.
    pub fn inwards(self) -> impl ExactSizeIterator<Item = Self> {
        (self.at..self.at + self.items[self.at].descendants + 1).map(move |at| Self { at, ..self })
    }
}
