//! Summaries as text.

use std::fmt;

use super::{Conclusion, Pooled, Record, Share, Standing, Summary, TwoSides};
use crate::matches::sprt::SprtState;
use crate::table::{Column::Left, laid_out};

/// A column's head, and its cell in each row.
type Column<Row> = (&'static str, fn(&Row) -> String);

const STANDINGS: [Column<Standing>; 11] = [
    ("snake", |it| it.name.to_string()),
    ("games", |it| it.games.to_string()),
    ("wins", |it| it.wins.to_string()),
    ("draws", |it| it.draws.to_string()),
    (
        "mean place",
        |it| if it.games > 0 { format!("{:.2}", it.mean_place) } else { "absent".into() },
    ),
    ("outlasted (95%)", |it| cell(it.outlasted)),
    ("rating (95%)", |it| elo_text(it.rating, it.rating_interval)),
    ("late", |it| it.faults.late.to_string()),
    ("errors", |it| it.faults.errors.to_string()),
    ("forfeits", |it| it.forfeits.to_string()),
    ("deaths", |it| {
        Vec::from_iter(it.deaths.iter().map(|(by, n)| format!("{n} {}", by.name()))).join(", ")
    }),
];

fn table<Row>(columns: &[Column<Row>], rows: impl Iterator<Item = Row>) -> String {
    let rows = rows.map(|row| columns.iter().map(|(_, cell)| cell(&row)).collect());
    laid_out(&Vec::from_iter(columns.iter().map(|(head, _)| Left(head))), rows.collect())
}

fn elo_text(elo: Option<f64>, interval: Option<[f64; 2]>) -> String {
    let Some((elo, [low, high])) = elo.zip(interval) else { return "none".into() };
    format!("{:+} ({low:+.0} to {high:+.0})", elo.round() as i64)
}

fn verdict_text(verdict: Option<Conclusion>, sprt: Option<SprtState>) -> String {
    let verdict = verdict.map_or("none".into(), |it| format!("{it:?}").to_lowercase());
    sprt.map_or(verdict, |sprt| sprt.to_string())
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((mean, [low, high])) = self.mean.zip(self.interval) else {
            return f.pad("unknown");
        };
        write!(f, "{:.1}% (95%: {:.1}% to {:.1}%)", mean * 100.0, low * 100.0, high * 100.0)
    }
}

/// For a table, whose head says that the interval is 95%.
fn cell(share: Share) -> String {
    share.to_string().replace("95%: ", "")
}

impl Summary {
    /// The state of a match in one line.
    pub fn headline(&self) -> String {
        let ladder = self.ladder.map(|ladder| format!("{ladder} ")).unwrap_or_default();
        let Standing { name, outlasted, .. } = &self.standings[0];
        let Some(two) = &self.two_sides else {
            return format!("{ladder}leader {name}, outlasted {outlasted}");
        };
        let sprt = two.sprt.map(|sprt| format!(", {sprt}")).unwrap_or_default();
        format!("{ladder}outlasted {}{sprt}", two.outlasted)
    }

    fn first_errors(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ladder = self.ladder.map(|ladder| format!(" on {ladder}")).unwrap_or_default();
        let mut errors = self
            .standings
            .iter()
            .filter_map(|it| Some((&it.name, it.faults.first_error.as_ref()?)));
        errors.try_for_each(|(name, error)| writeln!(f, "first error of {name}{ladder}: {error}"))
    }

    /// The columns are numbered, since names can be long.
    fn head_to_head(&self) -> String {
        let numbers = Vec::from_iter((1..=self.standings.len()).map(|it| it.to_string()));
        let heads = ["ahead-level-behind"].into_iter().chain(numbers.iter().map(String::as_str));
        let cell = |Record { ahead, level, behind, .. }: &Record| match ahead + level + behind {
            0 => "-".into(),
            _ => format!("{ahead}-{level}-{behind}"),
        };
        let rows = self.standings.iter().zip(&numbers).map(|(it, number)| {
            let name = format!("{number} {}", it.name);
            [name].into_iter().chain(it.head_to_head.iter().map(cell)).collect()
        });
        laid_out(&Vec::from_iter(heads.map(Left)), rows.collect())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, mean_turns, repeats, replays, standings, .. } = self;
        self.ladder.iter().try_for_each(|ladder| write!(f, "{ladder}: "))?;
        if *games == 0 {
            return writeln!(f, "no game has finished");
        }
        writeln!(f, "{games} games of {mean_turns:.0} turns on average")?;
        if *repeats > 0 {
            writeln!(f, "{repeats} more had to repeat one of these, and do not count")?;
        }
        if self.by_wins {
            writeln!(f, "a tournament, rated by first places; draws replayed: {replays}")?;
        }
        // A night's deaths would make its table too wide.
        let columns = &STANDINGS[..STANDINGS.len() - usize::from(self.two_sides.is_none())];
        f.write_str(&table(columns, standings.iter().cloned()))?;
        self.first_errors(f)?;
        let Some(two) = &self.two_sides else { return write!(f, "\n{}", self.head_to_head()) };
        let (elo, score) = (elo_text(two.elo, two.elo_interval), Some(two.score));
        let score = Share { mean: score, interval: Some(two.score_interval), ..Share::default() };
        let verdict = verdict_text(two.verdict, two.sprt);
        writeln!(f, "{}: score {score}", two.sides[0].name)?;
        writeln!(f, "rivals outlasted {}, Elo {elo}: {verdict}", two.outlasted)
    }
}

/// The same snakes on several ladders: a row for each, or with more than two sides a table. The
/// pooled verdict comes last.
pub(crate) struct LadderTable<'a>(pub &'a [Summary]);

impl fmt::Display for LadderTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns: [Column<(&Summary, &TwoSides)>; 8] = [
            ("ladder", |(it, _)| it.ladder.map_or("", |it| it.name()).into()),
            ("games", |(it, _)| it.games.to_string()),
            ("outlasted (95%)", |(_, two)| cell(two.outlasted)),
            ("Elo (95%)", |(_, two)| elo_text(two.elo, two.elo_interval)),
            ("score", |(_, two)| format!("{:.1}%", two.score * 100.0)),
            ("late", |(_, two)| {
                two.sides.each_ref().map(|it| it.faults.late.to_string()).join(" v ")
            }),
            ("errors", |(_, two)| {
                two.sides.each_ref().map(|it| it.faults.errors.to_string()).join(" v ")
            }),
            ("verdict", |(_, two)| verdict_text(two.verdict, two.sprt)),
        ];
        let rows = self.0.iter().filter_map(|it| Some((it, it.two_sides.as_ref()?)));
        if let Some((_, TwoSides { sides: [first, second], .. })) = rows.clone().next() {
            write!(f, "{} against {}\n{}", first.name, second.name, table(&columns, rows))?;
            self.0.iter().try_for_each(|summary| summary.first_errors(f))?;
        } else {
            self.0.iter().try_for_each(|summary| writeln!(f, "{summary}"))?;
        }
        let Pooled { games, outlasted, verdict, sprt } = Pooled::of(self.0);
        let by_firsts = self.0.iter().any(|it| it.by_wins);
        write!(
            f,
            "pooled: in {games} games the first entrant outlasted {outlasted} of its rivals: "
        )?;
        writeln!(
            f,
            "{}{}",
            verdict_text(verdict, sprt),
            if by_firsts { " by first places" } else { "" }
        )
    }
}
