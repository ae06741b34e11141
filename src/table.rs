//! Tables for a terminal.

use comfy_table::{CellAlignment, Table, presets};

/// A column's head, and the side that its cells keep to.
#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    Left(&'a str),
    Right(&'a str),
}

/// Whole lines, with two spaces between columns.
pub(crate) fn table<const COLUMNS: usize>(
    columns: [Column; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) -> String {
    laid_out(&columns, Vec::from_iter(rows.into_iter().map(Vec::from)))
}

/// The same, for columns whose number is not known beforehand.
pub(crate) fn laid_out(columns: &[Column], rows: Vec<Vec<String>>) -> String {
    let heads = columns.iter().map(|(Column::Left(head) | Column::Right(head))| head);
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(heads).add_rows(rows);
    for (column, kind) in table.column_iter_mut().zip(columns) {
        column.set_padding((0, 2));
        if let Column::Right(_) = kind {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}
