//! The ids in the arena's links. Their shape has lasted, while the markup around them has changed.

/// Whether `id` is safe in a URL and as a file's name.
pub(super) fn is_plain_id(id: &str) -> bool {
    let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    is_plain && (1..=128).contains(&id.len())
}

pub(super) fn is_uuid(id: &str) -> bool {
    id.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && id.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
}

/// The part of the path of `link` that follows `word`.
pub(super) fn part_after<'a>(link: &'a str, word: &str) -> Option<&'a str> {
    let path = link.trim().split(['?', '#']).next()?;
    path.split('/').skip_while(|&part| part != word).nth(1)
}

pub(super) fn id_after<'a>(link: &'a str, word: &str) -> Option<&'a str> {
    part_after(link, word).filter(|id| is_plain_id(id))
}

/// The ladder's and the entry's.
pub(super) fn entry_in(link: &str) -> Option<(&str, &str)> {
    id_after(link, "leaderboards").zip(id_after(link, "entries"))
}

/// The value of `key` in the query of `link`.
pub(super) fn parameter<'a>(link: &'a str, key: &str) -> Option<&'a str> {
    let (_, query) = link.trim().split('#').next()?.split_once('?')?;
    query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
}

pub(super) fn season_in(link: &str) -> Option<&str> {
    parameter(link, "season").filter(|id| is_plain_id(id))
}

/// From a link to a game or to the viewer, or an id by itself.
pub(super) fn game_in(link: &str) -> Option<&str> {
    let in_path = ["game", "games", "g"].into_iter().find_map(|word| part_after(link, word));
    let bare = link.trim().split(['?', '#']).next();
    parameter(link, "game").or(in_path).or(bare).filter(|id| is_plain_id(id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_found_in_any_link_and_is_never_a_path() {
        for link in [
            "a-1",
            "https://x.test/game/a-1?turn=3",
            "https://x.test/g/a-1/",
            "x.test/api/games/a-1/frames",
            "http://x.test/?engine=e&game=a-1#top",
        ] {
            assert_eq!(game_in(link), Some("a-1"));
        }
        for link in ["", "..", "https://x.test/", "https://x.test/game/..", "?game=a%2Fb"] {
            assert!(game_in(link).is_none(), "{link}");
        }
    }
}
