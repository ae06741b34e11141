//! Summaries as text.

use std::fmt;

use super::{HeadToHead, SideName, Standing, Summary};
use crate::arena::stats::{DECISIVE, SprtState};
use crate::record::printable;

impl fmt::Display for SideName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plays = self.plays.as_ref().map(|snake| format!(" as {snake}")).unwrap_or_default();
        f.pad(&printable(&format!("{}{plays}", self.name)))
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict =
            self.passed.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
        write!(f, "SPRT {verdict}: LLR {:+.2} of ±{DECISIVE:.2}", self.llr)
    }
}

fn elo_text(elo: Option<f64>, interval: Option<[f64; 2]>) -> String {
    let text = |(elo, [low, high]): (f64, [f64; 2])| format!("{elo:+.0} ({low:+.0} to {high:+.0})");
    elo.zip(interval).map_or("none".into(), text)
}

impl HeadToHead {
    fn score_text(&self) -> String {
        let [low, high] = self.score_interval.map(|it| it * 100.0);
        format!("{:.1}% (95%: {low:.1}% to {high:.1}%)", self.score * 100.0)
    }

    /// How far the first side's rating by place is above the second's, and the interval of that.
    fn lead_by_place(&self) -> (Option<f64>, Option<[f64; 2]>) {
        let first = &self.sides[0];
        (first.rating.map(|it| 2.0 * it), first.rating_interval.map(|it| it.map(|it| 2.0 * it)))
    }

    fn verdict(&self) -> String {
        match (self.sprt, self.lead_by_place().1) {
            (Some(sprt), _) => sprt.to_string(),
            (None, None) => "none".into(),
            (None, Some([low, _])) if low > 0.0 => "better".into(),
            (None, Some([_, high])) if high < 0.0 => "worse".into(),
            (None, _) => "unclear".into(),
        }
    }
}

impl Summary {
    /// The state of a match in one line.
    pub fn headline(&self) -> String {
        let ladder = self.ladder.map(|ladder| format!("{ladder} ")).unwrap_or_default();
        let Some(two) = &self.head_to_head else {
            let Standing { name, rating, rating_interval, .. } = &self.standings[0];
            return format!(
                "{ladder}leader {name}, rating {}",
                elo_text(*rating, *rating_interval)
            );
        };
        let sprt = two.sprt.map(|sprt| format!(", {sprt}")).unwrap_or_default();
        format!("{ladder}score {}{sprt}", two.score_text())
    }

    fn first_errors(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ladder = self.ladder.map(|ladder| format!(" on {ladder}")).unwrap_or_default();
        self.standings.iter().try_for_each(|Standing { name, first_error, .. }| {
            first_error.iter().try_for_each(|it| writeln!(f, "first error of {name}{ladder}: {it}"))
        })
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ladder.iter().try_for_each(|ladder| write!(f, "{ladder}: "))?;
        if self.games == 0 {
            return writeln!(f, "0 games");
        }
        writeln!(f, "{} games of {:.0} turns on average", self.games, self.mean_turns)?;
        let Some(two) = &self.head_to_head else {
            return standings(f, &self.standings).and_then(|()| self.first_errors(f));
        };
        writeln!(f, "score {}, Elo {}", two.score_text(), elo_text(two.elo, two.elo_interval))?;
        for Standing { name, wins, mean_place, late, errors, deaths, .. } in &two.sides {
            write!(f, "{name}: {wins} wins, mean place {mean_place:.2}, {late} late")?;
            if *errors > 0 {
                write!(f, ", {errors} errors")?;
            }
            deaths.iter().try_for_each(|(cause, count)| write!(f, ", {count} {}", cause.name()))?;
            writeln!(f)?;
        }
        let has_more_than_two_places = two.sides.iter().map(|it| it.mean_place).sum::<f64>() > 3.01;
        if has_more_than_two_places {
            let (lead, interval) = two.lead_by_place();
            writeln!(f, "by place, Elo {}", elo_text(lead, interval))?;
        }
        two.sprt.iter().try_for_each(|sprt| writeln!(f, "{sprt}"))?;
        self.first_errors(f)
    }
}

fn standings(f: &mut fmt::Formatter<'_>, standings: &[Standing]) -> fmt::Result {
    let rows = standings.iter().map(|it| {
        [
            it.name.to_string(),
            it.games.to_string(),
            it.wins.to_string(),
            format!("{:.2}", it.mean_place),
            elo_text(it.rating, it.rating_interval),
            it.late.to_string(),
            it.errors.to_string(),
        ]
    });
    table(f, ["snake", "games", "wins", "mean place", "rating (95%)", "late", "errors"], rows)
}

/// The same snakes on several ladders: a row for each, or with more than two sides a table.
pub(crate) struct LadderTable<'a>(pub &'a [Summary]);

impl fmt::Display for LadderTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some([first, second]) =
            self.0.first().and_then(|it| Some(&it.head_to_head.as_ref()?.sides))
        else {
            return f.write_str(&Vec::from_iter(self.0.iter().map(Summary::to_string)).join("\n"));
        };
        writeln!(f, "{} against {}", first.name, second.name)?;
        let rows = self.0.iter().filter_map(|summary| {
            let two = summary.head_to_head.as_ref()?;
            let ([ours, theirs], (lead, interval)) = (&two.sides, two.lead_by_place());
            Some([
                summary.ladder?.to_string(),
                summary.games.to_string(),
                two.score_text().replace("95%: ", ""),
                format!("{:.2} v {:.2}", ours.mean_place, theirs.mean_place),
                elo_text(lead, interval),
                format!("{} v {}", ours.late, theirs.late),
                format!("{} v {}", ours.errors, theirs.errors),
                two.verdict(),
            ])
        });
        let heads = [
            "ladder",
            "games",
            "score (95%)",
            "mean place",
            "Elo by place (95%)",
            "late",
            "errors",
            "verdict",
        ];
        table(f, heads, rows)?;
        self.0.iter().try_for_each(|summary| summary.first_errors(f))
    }
}

fn table<const COLUMNS: usize>(
    f: &mut fmt::Formatter<'_>,
    heads: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> fmt::Result {
    let rows = Vec::from_iter([heads.map(String::from)].into_iter().chain(rows));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    for row in &rows {
        let cells =
            row.iter().enumerate().map(|(at, cell)| format!("{cell:<0$}", width(at).unwrap_or(0)));
        writeln!(f, "{}", Vec::from_iter(cells).join("  ").trim_end())?;
    }
    Ok(())
}
