//! Mean scores, with their 95% intervals.

/// Standard deviations in a 95% interval.
pub(crate) const Z: f64 = 1.96;

/// Independent scores from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scores {
    count: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Default for Scores {
    /// One imagined game won and one lost keep a short run of equal results from looking certain.
    fn default() -> Self {
        Self { count: 2.0, sum: 1.0, sum_of_squares: 1.0 }
    }
}

impl Scores {
    /// Adds the mean of `games` that share their luck as one score, if there are any.
    pub fn add(&mut self, games: impl Iterator<Item = f64>) {
        let Some(score) = mean(games) else { return };
        self.count += 1.0;
        self.sum += score;
        self.sum_of_squares += score * score;
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count
    }

    pub fn variance_of_mean(&self) -> f64 {
        (self.sum_of_squares / self.count - self.mean().powi(2)) / self.count
    }

    /// The 95% interval, widened to hold the plain `score`.
    pub fn interval(&self, score: f64) -> [f64; 2] {
        pooled_interval(&[*self], score)
    }
}

/// The same for the mean of independent `parts`, each with the same weight.
pub(crate) fn pooled_interval(parts: &[Scores], score: f64) -> [f64; 2] {
    let count = parts.len() as f64;
    let centre = parts.iter().map(Scores::mean).sum::<f64>() / count;
    let spread = Z * parts.iter().map(Scores::variance_of_mean).sum::<f64>().sqrt() / count;
    [(centre - spread).clamp(0.0, score), (centre + spread).clamp(score, 1.0)]
}

pub(crate) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
