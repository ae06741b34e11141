//! The flag by which `serve` and `match` learn their rivals, or do not.

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Learning {
    On,
    Off,
}

impl Learning {
    /// A budget in nodes is there to make play repeatable, so by default only one of time learns.
    pub fn is_on(flag: Option<Self>, goes_by_time: bool) -> bool {
        flag.map_or(goes_by_time, |it| it == Self::On)
    }
}
