//! What a ladder's page and an entry's page hold. It goes by their links, and names no class or table.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::document::{Document, Node};
use super::links::{entry_in, id_after, part_after};

/// No row is wrapped in more elements than this, nor holds more nodes.
const MAX_ROW_DEPTH: usize = 8;
const MAX_ROW_NODES: usize = 400;

/// A link to an entry, with what stands beside it.
#[derive(Clone, Debug)]
pub(super) struct EntryLink {
    pub entry: String,
    pub name: String,
    /// The elements around it. The links of one list have the same, and those of a side panel others.
    pub nesting: String,
    pub owner: Option<String>,
    pub rating: Option<f64>,
    pub games: Option<u32>,
    pub first_place_rate: Option<f64>,
}

#[derive(Clone)]
pub(super) struct EntryPage {
    pub snake_id: String,
    pub name: String,
    /// Newest first.
    pub games: Vec<Played>,
    /// The numbers of the pages that it links to.
    pub other_pages: Vec<usize>,
}

/// A row of an entry's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Played {
    pub id: String,
    pub date: Option<Timestamp>,
    pub place: Option<usize>,
    #[serde(skip)]
    pub rivals: Vec<String>,
}

/// Those of the ladder with this id, in the page's order.
pub(super) fn entry_links(html: &str, ladder: &str) -> Vec<EntryLink> {
    let page = Document::parse(html);
    let entry_of = |href| entry_in(href).filter(|&(of, _)| of == ladder).map(|(_, entry)| entry);
    let entry_link = |(link, href)| {
        let entry = entry_of(href)?;
        let row =
            rows_around(link, |other| entry_of(other).is_some_and(|it| it != entry)).last()?;
        let words = Vec::from_iter(plain_texts(row));
        let rate = words.iter().rposition(|word| word.ends_with('%'));
        let before_rate = &words[..rate.unwrap_or(0)];
        Some(EntryLink {
            entry: entry.into(),
            name: text_of(link),
            nesting: Vec::from_iter(link.outwards().map(Node::tag)).join(" "),
            owner: links(row)
                .find(|it| part_after(it.1, "users").is_some())
                .map(|it| text_of(it.0)),
            rating: words
                .iter()
                .filter(|word| word.contains('.'))
                .find_map(|word| word.parse().ok()),
            games: before_rate.last().and_then(|word| word.parse().ok()),
            first_place_rate: rate
                .and_then(|at| words[at].trim_end_matches('%').parse().ok())
                .map(|it: f64| it / 100.0),
        })
    };
    links(page.root()).filter_map(entry_link).collect()
}

/// `None` if it does not name its snake.
pub(super) fn entry_page(html: &str) -> Option<EntryPage> {
    let page = Document::parse(html);
    let all = || links(page.root());
    let snake_of = |href| id_after(href, "battlesnakes").filter(|_| href.contains("/profile"));
    let (heading, snake_id) = all().find_map(|(link, href)| Some((link, snake_of(href)?)))?;
    let mut games = Vec::from_iter(all().filter_map(played));
    // The site's menus have links such as `/games/new`.
    if games.iter().any(|game| game.date.is_some()) {
        games.retain(|game| game.date.is_some());
    }
    games.dedup_by(|a, b| a.id == b.id);
    let page_in = |href: &str| href.split_once("page=")?.1.split('&').next()?.parse().ok();
    let other_pages = all().filter_map(|(_, href)| page_in(href)).collect();
    Some(EntryPage { snake_id: snake_id.into(), name: text_of(heading), games, other_pages })
}

fn played((link, href): (Node, &str)) -> Option<Played> {
    let id = id_after(href, "games").filter(|&id| id != "new")?;
    let mut rows = rows_around(link, |other| id_after(other, "games").is_some_and(|it| it != id));
    let (row, date) = rows.find_map(|row| Some((row, date_in(row)?))).unzip();
    let place = |word: &str| {
        let number = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
        number?.parse().ok()
    };
    let rivals = row.into_iter().flat_map(links).filter(|(_, href)| entry_in(href).is_some());
    Some(Played {
        id: id.into(),
        date,
        place: row
            .into_iter()
            .flat_map(plain_texts)
            .flat_map(str::split_whitespace)
            .filter_map(place)
            .last(),
        rivals: rivals.map(|(link, _)| text_of(link)).collect(),
    })
}

/// The site's times are in UTC.
fn date_in(row: Node) -> Option<Timestamp> {
    let stated = row.inwards().filter_map(|element| element.attribute("datetime"));
    stated.chain(plain_texts(row)).find_map(|text| {
        let civil = || text.trim_end_matches(" UTC").parse::<DateTime>().ok();
        text.parse()
            .ok()
            .or_else(|| TimeZone::UTC.to_timestamp(civil().filter(|_| text.contains('-'))?).ok())
    })
}

fn links(within: Node<'_>) -> impl Iterator<Item = (Node<'_>, &str)> {
    within.inwards().filter_map(|element| Some((element, element.attribute("href")?)))
}

/// `link` and the elements around it, outwards, for as long as they hold no other row's link.
fn rows_around<'a>(
    link: Node<'a>,
    is_other: impl Fn(&'a str) -> bool,
) -> impl Iterator<Item = Node<'a>> {
    link.outwards().take(MAX_ROW_DEPTH).take_while(move |&row| {
        row.inwards().len() <= MAX_ROW_NODES && !links(row).any(|it| is_other(it.1))
    })
}

fn text_of(element: Node) -> String {
    String::from_iter(element.inwards().map(Node::text)).trim().into()
}

/// The texts that are in no link. Those in links are names, which can look like anything.
fn plain_texts(row: Node<'_>) -> impl Iterator<Item = &str> {
    let is_link = |element: Node| element.attribute("href").is_some();
    let plain = row.inwards().filter(move |node| !node.outwards().any(is_link));
    plain.map(|node| node.text().trim()).filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_has_its_time_place_and_rivals_in_any_markup() {
        let heading =
            r#"<a href="/games/new">Play</a><a href="/battlesnakes/s/profile">O &amp; Co</a>"#;
        let cells = |id| {
            let rival = r#"<a href="/leaderboards/l/entries/e">4th 2020-01-01</a>"#;
            [
                format!("2026-12-0{id} 03:15"),
                rival.into(),
                "🥈 2nd".into(),
                format!(r#"<a href="/games/g{id}">Watch</a>"#),
            ]
        };
        for (list, row, cell) in [("table", "tr", "td"), ("ul", "li", "span"), ("div", "div", "p")]
        {
            let row = |id| {
                format!(
                    "<{row}><{cell}>{}</{cell}></{row}>",
                    cells(id).join(&format!("</{cell}><{cell}>"))
                )
            };
            let page =
                entry_page(&format!("{heading}<{list}>{}{}</{list}>", row(2), row(1))).unwrap();
            let (date, rivals) = ("2026-12-02T03:15Z".parse().ok(), vec!["4th 2020-01-01".into()]);
            assert_eq!((&*page.snake_id, &*page.name, page.games.len()), ("s", "O & Co", 2));
            assert_eq!(page.games[0], Played { id: "g2".into(), date, place: Some(2), rivals });
        }
        assert!(entry_page("<h1>Down for maintenance</h1>").is_none());
    }
}
