//! Editing a workbook as a person would.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};

use crate::support::Sandbox;

/// The cells of every sheet, the hidden ones included.
#[derive(Clone)]
pub struct Book(pub Vec<(String, Vec<Vec<Data>>)>);

/// What a spreadsheet makes of something that is typed.
pub fn typed(text: &str) -> Data {
    match text.parse() {
        _ if text.is_empty() => Data::Empty,
        Ok(number) => Data::Float(number),
        Err(_) => Data::String(text.to_owned()),
    }
}

impl Book {
    /// The pack `game` as a workbook.
    pub fn export(sandbox: &Sandbox, flags: &[&str]) -> Self {
        sandbox.run(&[&["export", crate::GAME, "--out", "book.xlsx"], flags].concat()).success();
        let mut book =
            Xlsx::new(Cursor::new(std::fs::read(sandbox.path("book.xlsx")).unwrap())).unwrap();
        let sheets = book.worksheets().into_iter();
        Self(
            sheets.map(|(name, cells)| (name, cells.rows().map(<[_]>::to_vec).collect())).collect(),
        )
    }

    #[track_caller]
    pub fn rows(&mut self, sheet: &str) -> &mut Vec<Vec<Data>> {
        &mut self.0.iter_mut().find(|(name, _)| name == sheet).expect("no such sheet").1
    }

    /// Types `text` under `heading`, in the first row of `key`. Either is added if it is new.
    pub fn set(&mut self, sheet: &str, key: &str, heading: &str, text: &str) -> &mut Self {
        let rows = self.rows(sheet);
        let column = rows[0].iter().position(|cell| cell == heading).unwrap_or(rows[0].len());
        let row = rows.iter().position(|row| row[0] == *key).unwrap_or(rows.len());
        rows.resize(rows.len().max(row + 1), vec![typed(key)]);
        for (row, text) in [(0, heading), (row, text)] {
            let width = rows[row].len().max(column + 1);
            rows[row].resize(width, Data::Empty);
            rows[row][column] = typed(text);
        }
        self
    }

    pub fn delete(&mut self, sheet: &str, key: &str) -> &mut Self {
        self.rows(sheet).retain(|row| row[0] != *key);
        self
    }

    /// Saves it, and imports it into the pack `game`.
    pub fn import(&self, sandbox: &Sandbox, flags: &[&str]) -> crate::support::Run {
        let mut book = rust_xlsxwriter::Workbook::new();
        for (name, rows) in &self.0 {
            let sheet = book.add_worksheet().set_name(name).unwrap();
            for (cells, row) in rows.iter().zip(0..) {
                for (cell, column) in cells.iter().zip(0..) {
                    match cell {
                        Data::Float(number) => sheet.write(row, column, *number),
                        Data::Bool(truth) => sheet.write(row, column, *truth),
                        other => sheet.write(row, column, other.to_string()),
                    }
                    .unwrap();
                }
            }
        }
        sandbox.write("book.xlsx", book.save_to_buffer().unwrap());
        sandbox.run(&[&["import", crate::GAME, "book.xlsx"], flags].concat())
    }
}
