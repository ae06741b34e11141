//! The public arena: standings and import.

mod import;
mod ladder_pages;
mod ladders;
