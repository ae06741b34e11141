//! Fitting networks, and the files that hold weights.

mod train;
mod weights_output;
