//! Summaries as text.

use std::fmt;

use super::{Conclusion, HeadToHead, Outlasted, Pooled, Record, Standing, Summary};
use crate::matches::stats::{DECISIVE, SprtState, elo};
use crate::table::{Column::Left, laid_out, table};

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

pub(in crate::matches) fn percent_text(share: f64, interval: [f64; 2]) -> String {
    let [low, high] = interval.map(|it| it * 100.0);
    format!("{:.1}% (95%: {low:.1}% to {high:.1}%)", share * 100.0)
}

fn verdict_text(verdict: Option<Conclusion>, sprt: Option<SprtState>) -> String {
    match (sprt, verdict) {
        (Some(sprt), _) => sprt.to_string(),
        (None, Some(Conclusion::Better)) => "better".into(),
        (None, Some(Conclusion::Worse)) => "worse".into(),
        (None, Some(Conclusion::Unclear)) => "unclear".into(),
        (None, None) => "none".into(),
    }
}

impl Outlasted {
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
        let Outlasted { outlasted, outlasted_interval, .. } = self.share;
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
        if self.repeats > 0 {
            writeln!(
                f,
                "{} more repeated one of these move for move, and do not count",
                self.repeats
            )?;
        }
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
            it.draws.to_string(),
            if it.games > 0 { format!("{:.2}", it.mean_place) } else { "absent".into() },
            it.share.cell(),
            elo_text(it.rating, it.rating_interval),
            it.late.to_string(),
            it.errors.to_string(),
            it.forfeits.to_string(),
        ]
    });
    let heads = [
        "snake",
        "games",
        "wins",
        "draws",
        "mean place",
        "outlasted (95%)",
        "rating (95%)",
        "late",
        "errors",
        "forfeits",
    ];
    write!(f, "{}\n{}", table(heads.map(Left), rows), head_to_head(standings))
}

/// The columns are numbered, since names can be long.
fn head_to_head(standings: &[Standing]) -> String {
    let numbers = Vec::from_iter((1..=standings.len()).map(|it| it.to_string()));
    let heads = ["ahead-level-behind"].into_iter().chain(numbers.iter().map(String::as_str));
    let cell = |it: &Record| match it.ahead + it.level + it.behind {
        0 => "-".into(),
        _ => format!("{}-{}-{}", it.ahead, it.level, it.behind),
    };
    let row = |(it, number): (&Standing, &String)| {
        [format!("{number} {}", it.name)]
            .into_iter()
            .chain(it.head_to_head.iter().map(cell))
            .collect()
    };
    laid_out(&Vec::from_iter(heads.map(Left)), standings.iter().zip(&numbers).map(row).collect())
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
        f.write_str(&table(heads.map(Left), rows))?;
        self.0.iter().try_for_each(|summary| summary.first_errors(f))
    }
}
