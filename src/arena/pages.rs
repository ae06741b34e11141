//! What a ladder's page and an entry's page hold. It goes by their links, and names no class or table.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::document::{Document, Node};
use super::links::{entry_in, id_after, parameter, part_after};

/// No row is wrapped in more elements than this, nor holds more nodes.
const MAX_ROW_DEPTH: usize = 8;
const MAX_ROW_NODES: usize = 400;

/// A row of a ladder's page.
pub(super) struct PageRow {
    /// The elements around it. The rows of one list have the same, and those of a side panel others.
    pub nesting: String,
    pub rank: Option<usize>,
    /// `None` for a deleted snake.
    pub link: Option<EntryLink>,
    pub owner: Option<String>,
    pub rating: Option<f64>,
    pub games: Option<u32>,
    pub first_place_rate: Option<f64>,
}

pub(super) struct EntryLink {
    pub entry: String,
    pub name: String,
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
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Played {
    pub id: String,
    pub date: Option<Timestamp>,
    pub place: Option<usize>,
    pub rivals: Vec<String>,
}

/// A row for each link to an entry of the ladder with this id, in the page's order.
pub(super) fn entry_rows<'a>(page: &'a Document, ladder: &'a str) -> impl Iterator<Item = PageRow> {
    links(page.root()).filter_map(move |(link, href)| {
        let entry = entry_of(href, ladder)?;
        let is_other = |other| entry_of(other, ladder).is_some_and(|it| it != entry);
        Some(page_row(rows_around(link, is_other).last()?, ladder))
    })
}

/// The ranks of one list. Where its rows have numbers, one without is of a snake not yet ranked.
pub(super) fn rows_nested(page: &Document, ladder: &str, nesting: &str) -> Vec<PageRow> {
    let elements = page.root().inwards().filter(|&it| nesting_of(it) == nesting);
    let mut rows = Vec::from_iter(elements.map(|row| page_row(row, ladder)));
    let has_numbers = rows.iter().any(|row| row.rank.is_some());
    rows.retain(|row| if has_numbers { row.rank.is_some() } else { row.link.is_some() });
    rows
}

/// A row is its rank, its name, some scores, its games, and in some versions a rate of first places.
fn page_row(row: Node, ladder: &str) -> PageRow {
    let first = row.inwards().map(|it| it.text().trim()).find(|it| !it.is_empty());
    let mut words = Vec::from_iter(plain_texts(row));
    let rank = first.filter(|it| words.first() == Some(it));
    let rank = rank.and_then(|it| it.trim_matches(['#', '.']).parse().ok());
    words.drain(..usize::from(rank.is_some()));
    let rate = words.iter().rposition(|word| word.ends_with('%'));
    let link = |(link, href)| {
        Some(EntryLink { entry: entry_of(href, ladder)?.into(), name: text_of(link) })
    };
    PageRow {
        nesting: nesting_of(row),
        rank,
        link: links(row).filter_map(link).find(|link| !link.name.is_empty()),
        owner: links(row).find(|it| part_after(it.1, "users").is_some()).map(|it| text_of(it.0)),
        rating: words.iter().filter(|word| word.contains('.')).find_map(|word| word.parse().ok()),
        games: words[..rate.unwrap_or(words.len())]
            .iter()
            .rev()
            .find_map(|word| word.replace(',', "").parse().ok()),
        first_place_rate: rate
            .and_then(|at| words[at].trim_end_matches('%').parse().ok())
            .map(|it: f64| it / 100.0),
    }
}

fn entry_of<'a>(href: &'a str, ladder: &str) -> Option<&'a str> {
    entry_in(href).filter(|&(of, _)| of == ladder).map(|(_, entry)| entry)
}

fn nesting_of(element: Node) -> String {
    Vec::from_iter(element.outwards().map(Node::tag)).join(" ")
}

/// `None` if it does not name its snake.
pub(super) fn entry_page(page: &Document) -> Option<EntryPage> {
    let all = || links(page.root());
    let snake_of = |href| id_after(href, "battlesnakes").filter(|_| href.contains("/profile"));
    let (heading, snake_id) = all().find_map(|(link, href)| Some((link, snake_of(href)?)))?;
    let mut games = Vec::from_iter(all().filter_map(played));
    // The site's menus have links such as `/games/new`.
    if games.iter().any(|game| game.date.is_some()) {
        games.retain(|game| game.date.is_some());
    }
    games.dedup_by(|a, b| a.id == b.id);
    let page_in = |href: &str| parameter(href, "page")?.parse().ok();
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

pub(super) fn links(within: Node<'_>) -> impl Iterator<Item = (Node<'_>, &str)> {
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

pub(super) fn text_of(element: Node) -> String {
    String::from_iter(element.inwards().map(Node::text)).trim().into()
}

/// The texts that are in no link. Those in links are names, which can look like anything.
pub(super) fn plain_texts(row: Node<'_>) -> impl Iterator<Item = &str> {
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
            let page = format!("{heading}<{list}>{}{}</{list}>", row(2), row(1));
            let page = entry_page(&Document::parse(&page)).unwrap();
            let (date, rivals) = ("2026-12-02T03:15Z".parse().ok(), vec!["4th 2020-01-01".into()]);
            assert_eq!((&*page.snake_id, &*page.name, page.games.len()), ("s", "O & Co", 2));
            assert_eq!(page.games[0], Played { id: "g2".into(), date, place: Some(2), rivals });
        }
        assert!(entry_page(&Document::parse("<h1>Down for maintenance</h1>")).is_none());
    }

    #[test]
    fn ranks_are_read_from_a_page_with_scripts_and_without_end_tags() {
        let link = |name| format!(r#"<a href="/leaderboards/l/entries/{name}">{name}</a>"#);
        let page = Document::parse(&format!(
            "<script>if (a<b) x = '{}'</script><table><tr><th>Rank<th>Snake\
             <tr><td>#101<td>{}<br><td>20.5<td>1,200<tr><td>102<td>Deleted snake<td>20.1<td>9\
             <tr><td>-<td>{}<td>3</table>",
            link("script"),
            link("7"),
            link("unranked"),
        ));
        let nesting = entry_rows(&page, "l").next().unwrap().nesting;
        let rows = rows_nested(&page, "l", &nesting).into_iter();
        let rows = rows.map(|it| (it.rank, it.link.map(|it| it.name), it.rating, it.games));
        let first = (Some(101), Some("7".into()), Some(20.5), Some(1200));
        assert_eq!(Vec::from_iter(rows), [first, (Some(102), None, Some(20.1), Some(9))]);
    }
}
