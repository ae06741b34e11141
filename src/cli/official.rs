//! The `battlesnake play` command for a map that only the official CLI has.

use super::game_args::GameArgs;
use super::seats::{Seat, Source};

/// Where `kingsnake serve` listens by default.
const SERVER: &str = "http://127.0.0.1:8000";

/// Each with its size, if it has only one.
const MAPS: [(&str, Option<(usize, usize)>); 21] = [
    ("arcade_maze", Some((19, 21))),
    ("healing_pools", None),
    ("hz_castle_wall", Some((11, 11))),
    ("hz_castle_wall_lg", Some((19, 19))),
    ("hz_castle_wall_xl", Some((25, 25))),
    ("hz_columns", None),
    ("hz_expand_box", None),
    ("hz_expand_scatter", None),
    ("hz_grow_box", None),
    ("hz_hazard_pits", Some((11, 11))),
    ("hz_inner_wall", None),
    ("hz_islands_bridges", Some((11, 11))),
    ("hz_islands_bridges_lg", Some((19, 19))),
    ("hz_rings", None),
    ("hz_rivers_bridges", Some((11, 11))),
    ("hz_rivers_bridges_lg", Some((19, 19))),
    ("hz_rivers_bridges_xl", Some((25, 25))),
    ("hz_scatter", None),
    ("hz_spiral", None),
    ("sinkholes", None),
    ("solo_maze", None),
];

/// The command for `game`, if its map is such a one. Each of `seats` has one of `names`, and
/// `flags` go on the end. A URL with a secret in it is left for the user to fill in.
pub fn command(
    game: &GameArgs,
    seats: &[Seat],
    names: &[String],
    flags: &[String],
) -> Option<String> {
    let (map, size) = MAPS.into_iter().find(|(map, _)| *map == game.map)?;
    let (width, height) = size.unwrap_or((game.width, game.height));
    let mut words = Vec::from_iter(["battlesnake", "play", "-m", map].map(String::from));
    let mut add = |flag: &str, value: String, usual: &str| {
        words.extend((value != usual).then(|| [flag.into(), value]).into_iter().flatten());
    };
    add("-g", game.gametype.clone(), "standard");
    add("-W", width.to_string(), "11");
    add("-H", height.to_string(), "11");
    add("--foodSpawnChance", game.food_chance.to_string(), "15");
    add("--minimumFood", game.minimum_food.to_string(), "1");
    add("--hazardDamagePerTurn", game.hazard_damage.to_string(), "14");
    add("--shrinkEveryNTurns", game.shrink_every.to_string(), "25");
    for ((seat, name), number) in seats.iter().zip(names).zip(1..) {
        let url = match &seat.snake.source {
            Source::Url(url) if url.has_secret() => format!("URL_OF_SEAT_{number}"),
            Source::Url(url) => url.to_string(),
            Source::BuiltIn { preset, .. } => {
                format!("{SERVER}/{}", preset.as_deref().unwrap_or("").trim_matches('/'))
            }
        };
        add("-n", name.into(), "");
        add("-u", url, "");
    }
    shlex::try_join(words.iter().chain(flags).map(String::as_str)).ok()
}
