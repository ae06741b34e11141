//! Cycles and meal timing for solo play.
