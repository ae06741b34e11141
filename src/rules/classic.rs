//! Classic Snake: one snake, one fruit at a time, and no hunger.
