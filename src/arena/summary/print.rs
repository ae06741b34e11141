//! Summaries as text.

use std::fmt;

use super::{HeadToHead, Pooled, Share, SideName, Standing, Summary, Verdict};
use crate::arena::stats::{DECISIVE, SprtState, elo};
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

fn percent_text(share: f64, interval: [f64; 2]) -> String {
    let [low, high] = interval.map(|it| it * 100.0);
    format!("{:.1}% (95%: {low:.1}% to {high:.1}%)", share * 100.0)
}

fn verdict_text(verdict: Option<Verdict>, sprt: Option<SprtState>) -> String {
    match (sprt, verdict) {
        (Some(sprt), _) => sprt.to_string(),
        (None, Some(Verdict::Better)) => "better".into(),
        (None, Some(Verdict::Worse)) => "worse".into(),
        (None, Some(Verdict::Unclear)) => "unclear".into(),
        (None, None) => "none".into(),
    }
}

impl Share {
    fn text(&self) -> String {
        let known = self.outlasted.zip(self.outlasted_interval);
        known.map_or("unknown".into(), |(share, interval)| percent_text(share, interval))
    }

    /// For a table, whose head says that the interval is 95%.
    fn cell(&self) -> String {
        self.text().replace("95%: ", "")
    }
}

impl HeadToHead {
    fn elo_by_place(&self) -> String {
        let Share { outlasted, outlasted_interval, .. } = self.share;
        elo_text(self.elo.and(outlasted).map(elo), outlasted_interval.map(|it| it.map(elo)))
    }
}

impl Summary {
    /// The state of a match in one line.
    pub fn headline(&self) -> String {
        let ladder = self.ladder.map(|ladder| format!("{ladder} ")).unwrap_or_default();
        let Some(two) = &self.head_to_head else {
            let Standing { name, share, rating, rating_interval, .. } = &self.standings[0];
            return format!(
                "{ladder}leader {name}, outlasted {}, rating {}",
                share.text(),
                elo_text(*rating, *rating_interval)
            );
        };
        let sprt = two.sprt.map(|sprt| format!(", {sprt}")).unwrap_or_default();
        format!("{ladder}outlasted {}{sprt}", two.share.text())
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
        writeln!(f, "rivals outlasted {}, Elo {}", two.share.text(), two.elo_by_place())?;
        let score = percent_text(two.score, two.score_interval);
        writeln!(f, "score {score}, Elo {}", elo_text(two.elo, two.elo_interval))?;
        for Standing { name, wins, mean_place, late, errors, deaths, .. } in &two.sides {
            write!(f, "{name}: {wins} wins, mean place {mean_place:.2}, {late} late")?;
            if *errors > 0 {
                write!(f, ", {errors} errors")?;
            }
            deaths.iter().try_for_each(|(cause, count)| write!(f, ", {count} {}", cause.name()))?;
            writeln!(f)?;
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
            it.share.cell(),
            elo_text(it.rating, it.rating_interval),
            it.late.to_string(),
            it.errors.to_string(),
        ]
    });
    let heads = [
        "snake",
        "games",
        "wins",
        "mean place",
        "outlasted (95%)",
        "rating (95%)",
        "late",
        "errors",
    ];
    table(f, heads, rows)
}

/// The same snakes on several ladders: a row for each, or with more than two sides a table. The
/// pooled verdict comes last.
pub(crate) struct LadderTable<'a>(pub &'a [Summary]);

impl fmt::Display for LadderTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Pooled { games, share, verdict, sprt } = Pooled::of(self.0);
        let (share, verdict) = (share.text(), verdict_text(verdict, sprt));
        self.ladders(f)?;
        writeln!(
            f,
            "pooled: in {games} games the first side outlasted {share} of its rivals: {verdict}"
        )
    }
}

impl LadderTable<'_> {
    fn ladders(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some([first, second]) =
            self.0.first().and_then(|it| Some(&it.head_to_head.as_ref()?.sides))
        else {
            return self.0.iter().try_for_each(|summary| writeln!(f, "{summary}"));
        };
        writeln!(f, "{} against {}", first.name, second.name)?;
        let rows = self.0.iter().filter_map(|summary| {
            let two = summary.head_to_head.as_ref()?;
            let [ours, theirs] = &two.sides;
            Some([
                summary.ladder?.to_string(),
                summary.games.to_string(),
                two.share.cell(),
                two.elo_by_place(),
                format!("{:.1}%", two.score * 100.0),
                format!("{} v {}", ours.late, theirs.late),
                format!("{} v {}", ours.errors, theirs.errors),
                verdict_text(two.verdict, two.sprt),
            ])
        });
        let heads = [
            "ladder",
            "games",
            "outlasted (95%)",
            "Elo (95%)",
            "score",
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
