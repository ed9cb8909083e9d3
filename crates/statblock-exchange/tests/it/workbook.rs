//! Workbooks as people make them, and as export does.

use std::io::{Cursor, Read, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use serde_json::{Value as Json, json};
use statblock_core::Analysis;
use statblock_core::diagnostic::Style;
use statblock_core::load::load;
use statblock_core::model::{Pack, Table};
use statblock_disk::Disk;
use statblock_exchange::export::{self, Shape};
use statblock_exchange::import::{Options, Refusal, prepare};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::support::assert_has;

const SCHEMA: &str = "
enum.size.values = ['small', 'large']
struct.attack.fields = { damage = 'dice', reach = { type = 'u8', default = 1 } }
[table.monster.fields]
hp = { type = 'u16', max = 500, default = 1, doc = 'Hit points.' }
name = 'option<str>'
size = 'option<size>'
drop = 'option<chance>'
loot = 'option<item>'
attack = 'option<attack>'
[table.item.fields]
owner = 'option<monster>'
";

struct Desk(TempDir);

impl Desk {
    fn new(content: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let text = format!("pack = {{ name = 'game', format = 1 }}\n{content}");
        std::fs::write(folder.path().join("pack.toml"), text).unwrap();
        Self(folder)
    }

    fn pack(&self) -> Pack {
        Analysis::new(load(&Disk, self.0.path()).unwrap()).into_pack().unwrap()
    }

    fn entries(&self, table: &str) -> Json {
        let pack = self.pack();
        statblock_inspect::json::entries(&pack, &pack[pack.find_table(table).unwrap()])
    }

    fn export(&self) -> Vec<u8> {
        let pack = self.pack();
        export::workbook(&pack, &pack.tables.iter().collect::<Vec<&Table>>(), Shape::Narrow)
            .unwrap()
    }

    /// The report and notes, or the errors.
    fn import(&self, book: &[u8], adjust: impl FnOnce(&mut Options)) -> Result<String, String> {
        let file = self.0.path().join("book.xlsx");
        std::fs::write(&file, book).unwrap();
        let sources = [file];
        let mut options = Options { sources: &sources, ..Options::default() };
        adjust(&mut options);
        match prepare(&load(&Disk, self.0.path()).unwrap(), &options) {
            Ok(prepared) => {
                prepared.save().unwrap();
                Ok(prepared.report(&options, false).text + &prepared.notes.join("\n"))
            }
            Err(Refusal::Faults(faults)) => Err(faults.render(Style::Plain).join("\n")),
            Err(Refusal::Failure(failure)) => Err(failure.message().unwrap().to_owned()),
        }
    }
}

/// A workbook of sheets whose rows have `,` between cells, and whatever `finish` adds to the first.
fn book(sheets: &[(&str, &str)], finish: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (line, row) in rows.lines().zip(0..) {
            for (cell, column) in line.split(',').zip(0..).filter(|(cell, _)| !cell.is_empty()) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    finish(book.worksheet_from_index(0).unwrap());
    book.save_to_buffer().unwrap()
}

fn unzip(book: &[u8]) -> Vec<(String, String)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(book)).unwrap();
    let parts = (0..archive.len()).map(|position| {
        let (mut part, mut text) = (archive.by_index(position).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        (part.name().unwrap().to_string(), text)
    });
    parts.collect()
}

fn zip(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// An OpenDocument workbook with one sheet, `monster`, of a header and these rows.
fn ods(rows: &str) -> Vec<u8> {
    let rows = format!("<row>[key][hp][name]</row>{rows}")
        .replace('[', "<cell office:value-type=\"string\"><text:p>")
        .replace(']', "</text:p></cell>")
        .replace("<row", "<table:table-row")
        .replace("</row", "</table:table-row")
        .replace("<cell", "<table:table-cell")
        .replace("</cell", "</table:table-cell");
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest/>"),
        (
            "content.xml",
            &format!("<a><table:table table:name=\"monster\">{rows}</table:table></a>"),
        ),
    ];
    zip(&parts.map(|(name, text)| (name.to_owned(), text.to_owned())))
}

#[test]
fn an_export_is_ready_to_work_in() {
    let desk = Desk::new(&format!("{SCHEMA}[monster.rat]\nname = '=1+1'\ndrop = '12.5%'\n"));
    let parts = unzip(&desk.export());
    let part = |name: &str| &parts.iter().find(|(own, _)| own.ends_with(name)).unwrap().1;
    assert_has(
        part("worksheets/sheet2.xml"),
        &[
            r#"<pane xSplit="1" ySplit="1""#,
            r#"<autoFilter ref="A1:G2"/>"#,
            "<formula1>0</formula1><formula2>500</formula2>",
            r#"<formula1>"small,large"</formula1>"#,
            "<formula1>'item'!$A$2:",
            "<v>0.125</v>",
        ],
    );
    assert!(!part("worksheets/sheet2.xml").contains("<f>"));
    assert_has(part("sharedStrings.xml"), &["<t>=1+1</t>"]);
    assert_has(part("comments2.xml"), &["Hit points.", "u16, at most 500, 1 if empty"]);
    assert_has(part("styles.xml"), &[r#"numFmtId="49""#, "0.0#######%"]);
    assert_eq!(desk.export(), desk.export());
}

#[test]
fn long_and_reserved_names_and_long_lists_come_back() {
    let long = "a_table_whose_name_is_too_long_for_excel";
    let values: Vec<String> = (0..100).map(|number| format!("value_{number}")).collect();
    let tables = ["history".to_owned(), format!("{long}_1"), format!("{long}_2")];
    let schema = tables.iter().map(|table| format!("table.{table}.fields.x = 'big'\n"));
    let schema = format!("enum.big.values = {values:?}\n{}", schema.collect::<String>());
    let entries =
        tables.iter().zip(&values).map(|(table, value)| format!("{table}.a.x = '{value}'\n"));
    let (full, bare) =
        (Desk::new(&(schema.clone() + &entries.collect::<String>())), Desk::new(&schema));
    assert!(!bare.import(&full.export(), |_| {}).unwrap().contains("skipped"));
    tables.iter().for_each(|table| assert_eq!(bare.entries(table), full.entries(table)));
}

#[test]
fn sheets_refer_to_one_another_and_are_checked_as_a_whole() {
    let desk = Desk::new(SCHEMA);
    let sheets = |hp| [("Notes", "Ask Kim"), ("Monsters", hp), ("item", "key,owner\ntail,rat")];
    let told =
        desk.import(&book(&sheets("key,hp,loot\nrat,501,tail"), |_| {}), |_| {}).unwrap_err();
    assert_has(&told, &["sheet `Monsters`, cell B2 (`hp`): ", "book.xlsx[Monsters]:2:7"]);
    assert_eq!(desk.entries("item"), json!({}));

    let told = desk.import(&book(&sheets("key,hp,loot\nrat,5,tail"), |_| {}), |_| {}).unwrap();
    assert_has(&told, &["monster: 1 added", "item: 1 added", "skipped the sheet `Notes`"]);
    assert_eq!(desk.entries("item"), json!({ "tail": { "owner": "rat" } }));
}

#[test]
fn a_sheet_mends_an_edit_that_lacks_its_percent_sign() {
    let desk = Desk::new("");
    // Any place in the pack's text is in the middle of a character, in one of the two files.
    for lead in ["#", "# "] {
        let text = format!(
            "{lead}{}\npack = {{ name = 'game', format = 1 }}\n{SCHEMA}
             [monster]\nrat.drop = '10%'\nbat = {{ like = 'rat', drop = {{ add = 5 }} }}",
            "é".repeat(40)
        );
        std::fs::write(desk.0.path().join("pack.toml"), text).unwrap();
        desk.import(&book(&[("monster", "key,drop\nbat,15%")], |_| {}), |_| {}).unwrap();
        assert_eq!(desk.entries("monster")["bat"]["drop"], "3/20");
    }
}

#[test]
fn a_skipped_sheet_does_not_count_against_the_limits() {
    let notes = format!("{}\n", "x".repeat(32_000)).repeat(1_100);
    let desk = Desk::new(SCHEMA);
    let told = desk.import(&book(&[("Notes", &notes), ("monster", "key\nrat")], |_| {}), |_| {});
    assert_has(&told.unwrap(), &["monster: 1 added", "skipped the sheet `Notes`"]);
}

#[test]
fn a_workbook_starts_a_pack() {
    let desk = Desk::new("");
    let sheets = [
        ("Notes", "Ask Kim"),
        ("Monster", "key,hp,loot\nrat,5,tail"),
        ("Item", "key,owner,mass\ntail,rat,1.125"),
    ];
    desk.import(&book(&sheets, |_| {}), |options| options.infer = true).unwrap();
    let pack = desk.pack();
    let types = pack
        .tables
        .iter()
        .flat_map(|table| table.fields.iter().map(|field| pack.type_text(&field.ty)));
    assert_eq!(types.collect::<Vec<_>>(), ["monster", "f32", "u8", "item"]);
}

#[test]
fn numbers_typed_as_text_may_have_a_decimal_comma() {
    let desk = Desk::new("table.monster.fields.mass = 'f32'");
    let book =
        book(&[("monster", "key,mass\nrat")], |sheet| _ = sheet.write(1, 1, "1,25").unwrap());
    desk.import(&book, |_| {}).unwrap();
    assert_eq!(desk.entries("monster")["rat"]["mass"], 1.25);
}

#[test]
fn one_sheet_may_be_taken() {
    let (desk, book) =
        (Desk::new(SCHEMA), book(&[("Draft", "key\nrat"), ("Final", "key\nbat")], |_| {}));
    assert_has(
        &desk.import(&book, |_| {}).unwrap_err(),
        &["no sheet is named after a table", "`Draft`, `Final`"],
    );
    desk.import(&book, |options| (options.sheet, options.table) = (Some("final"), Some("item")))
        .unwrap();
    assert_eq!(desk.entries("item"), json!({ "bat": { "owner": null } }));
}

#[test]
fn titles_merged_cells_hidden_rows_and_formulas_are_ordinary() {
    let rows = "Bestiary\n\n,,,,,,\n,,,drop,name,damage,reach\n\nrat,,,,1984,1d2,2\nbat,2,,0.55,,,";
    let book = book(&[("monster", rows)], |sheet| {
        let merges =
            [(2, 0, 3, 0, "Key"), (2, 1, 3, 1, "HP"), (2, 2, 3, 2, "Size"), (2, 3, 2, 4, "About")];
        let more = [(2, 5, 2, 6, "Attack"), (4, 0, 4, 6, "Vermin"), (5, 2, 6, 2, "small")];
        for (top, left, bottom, right, text) in merges.into_iter().chain(more) {
            sheet.merge_range(top, left, bottom, right, text, &Format::new()).unwrap();
        }
        sheet.write(5, 1, Formula::new("=100*1.1").set_result("110.00000000000001")).unwrap();
        sheet.write(5, 3, Formula::new("=1/3").set_result("0.333333333333333")).unwrap();
        sheet.set_row_hidden(6).unwrap();
    });
    let desk = Desk::new(SCHEMA);
    desk.import(&book, |_| {}).unwrap();
    let attack = json!({ "damage": "1d2", "reach": 2 });
    assert_eq!(
        desk.entries("monster"),
        json!({
            "bat": { "hp": 2, "name": null, "size": "small", "drop": "11/20", "loot": null, "attack": null },
            "rat": { "hp": 110, "name": "1984", "size": "small", "drop": "1/3", "loot": null, "attack": attack },
        })
    );
}

#[test]
fn a_merged_heading_tells_whose_part_a_column_is() {
    let grouped = |rows: &str, groups: &'static [(u16, &str)]| {
        book(&[("monster", rows)], |sheet| {
            for &(left, text) in groups {
                sheet.merge_range(0, left, 0, left + 1, text, &Format::new()).unwrap();
            }
        })
    };
    let desk = Desk::new(
        "struct.attack.fields.reach = 'u8'
         table.monster.fields = { hp = { type = 'u8', default = 1 }, tags = 'map<str, u8>', bite = 'option<attack>' }",
    );
    desk.import(&grouped("key,,\n,hp,fear\nbat,9,4", &[(1, "tags")]), |_| {}).unwrap();
    let bat = json!({ "hp": 1, "tags": { "fear": 4, "hp": 9 }, "bite": null });
    assert_eq!(desk.entries("monster")["bat"], bat);
    let stray = grouped("key,,\n,reach,hp\nbat,9,4", &[(1, "bite")]);
    assert_has(&desk.import(&stray, |_| {}).unwrap_err(), &["the column `hp`"]);

    let desk = Desk::new("");
    let twins = grouped("key,,,,\n,min,max,min,max\nbat,1,2,3,4", &[(1, "Melee"), (3, "Ranged")]);
    desk.import(&twins, |options| options.infer = true).unwrap();
    assert_eq!(desk.entries("monster")["bat"]["ranged"], json!({ "min": 3, "max": 4 }));

    let (desk, ignored) = (Desk::new(""), Vec::leak(vec!["max".to_owned()]));
    desk.import(&twins, |options| (options.infer, options.ignore) = (true, ignored)).unwrap();
    assert!(!desk.entries("monster").to_string().contains("max"));
}

#[test]
fn a_percentage_is_no_integer_and_a_long_number_no_text() {
    let shown = |rows: &str, cells: &[(f64, &str)]| {
        book(&[("monster", rows)], |sheet| {
            for (column, (number, format)) in (1..).zip(cells) {
                sheet
                    .write_with_format(1, column, *number, &Format::new().set_num_format(*format))
                    .unwrap();
            }
        })
    };
    let desk = Desk::new(SCHEMA);
    let refusal = |book: Vec<u8>| desk.import(&book, |_| {}).unwrap_err();
    assert_has(&refusal(shown("key,hp\nrat", &[(1.0, "0%")])), &["cell B2", "`100%`"]);
    let cell = "<cell office:value-type=\"percentage\" office:value=\"1\"></cell>";
    assert_has(&refusal(ods(&format!("<row>[rat]{cell}</row>"))), &["cell B2", "`100%`"]);
    assert_has(&refusal(shown("key,name\nrat", &[(123456789012345678.0, "0")])), &["E081"]);
    desk.import(&shown("key,name\nrat", &[(7.0, "000")]), |_| {}).unwrap();
    assert_eq!(desk.entries("monster")["rat"]["name"], "007");
    desk.import(
        &ods("<row>[rat][1]<cell office:value=\"8\"><text:p>08</text:p></cell></row>"),
        |_| {},
    )
    .unwrap();
    assert_eq!(desk.entries("monster")["rat"]["name"], "08");
    desk.import(&shown("key,hp\nrat", &[(5.0, "0_%")]), |_| {}).unwrap();
    desk.import(&shown("key,hp\nrat", &[(50.0, "0\"%\"")]), |_| {}).unwrap();
    assert_eq!(desk.entries("monster")["rat"]["hp"], 50);

    let desk = Desk::new("");
    let book = shown("key,drop,boost\nrat\nbat,0,2", &[(0.125, "0.0%"), (1.5, "0%")]);
    desk.import(&book, |options| options.infer = true).unwrap();
    assert_eq!(desk.entries("monster")["rat"], json!({ "drop": "1/8", "boost": "3/2" }));
}

#[test]
fn dates_errors_and_formulas_without_values_are_named() {
    let book = book(&[("monster", "key,hp,name,drop\nrat")], |sheet| {
        let date = ExcelDateTime::from_ymd(2024, 3, 1).unwrap();
        sheet.write_with_format(1, 2, date, &Format::new().set_num_format("d-mmm")).unwrap();
        sheet.write(1, 1, Formula::new("=1/0").set_result("#DIV/0!")).unwrap();
        sheet.write(1, 3, Formula::new("=A1").set_result("77")).unwrap();
        sheet.write(2, 0, "bat").unwrap().write(2, 1, Formula::new("=B2")).unwrap();
        sheet.write(2, 2, Formula::new("=NA()").set_result("as text")).unwrap();
    });
    let mut parts = unzip(&book);
    parts
        .iter_mut()
        .for_each(|(_, text)| *text = text.replace("<v>77</v>", "<v/>").replace("as text", "#N/A"));
    let (desk, book) = (Desk::new(SCHEMA), zip(&parts));
    assert_has(
        &desk.import(&book, |_| {}).unwrap_err(),
        &[
            "sheet `monster`, cell B2 (`hp`): `#DIV/0!` is a spreadsheet's error",
            "sheet `monster`, cell C2 (`name`): the cell holds a date or time, `2024-03-01`",
            "sheet `monster`, cell D2 (`drop`): the cell's formula has no stored value",
            "cell B3 (`hp`): the cell's formula has no stored value",
            "cell C3 (`name`): `#N/A` is a spreadsheet's error",
        ],
    );
    let told = desk.import(&ods("<row>[rat]<cell table:formula=\"of:=1\"/></row>"), |_| {});
    assert_has(&told.unwrap_err(), &["cell B2 (`hp`): the cell's formula has no stored value"]);
}

#[test]
fn an_opendocument_cell_may_be_merged_down() {
    let desk = Desk::new(SCHEMA);
    let merged = "<cell table:number-rows-spanned=\"2\" office:value=\"7\"/>";
    let rows = format!("<row>[rat]{merged}</row><row>[bat]<table:covered-table-cell/></row>");
    desk.import(&ods(&rows), |_| {}).unwrap();
    assert_eq!(desk.entries("monster")["bat"]["hp"], 7);
}

#[test]
fn a_small_file_that_stands_for_a_huge_one_is_refused() {
    let desk = Desk::new(SCHEMA);
    let refusal = |book: &[u8]| desk.import(book, |_| {}).unwrap_err();
    let wide = "<cell table:number-columns-repeated=\"90\" office:value=\"1\"/>";
    assert_has(
        &refusal(&ods(&format!("<row table:number-rows-repeated=\"1000000\">{wide}</row>"))),
        &["`sheet cells` limit"],
    );
    let long = "x".repeat(10_000);
    assert_has(
        &refusal(&ods(&format!("<row table:number-rows-repeated=\"1000000\">[{long}]</row>"))),
        &["`workbook size` limit"],
    );

    let far =
        book(&[("monster", "key\nrat")], |sheet| _ = sheet.write(1_048_575, 16_383, "x").unwrap());
    assert_has(&refusal(&far), &["cell XFD1048576: `x` is under no heading"]);

    // The size that the archive's directory states for its first part.
    let mut stated = book(&[("monster", "key\nrat")], |_| {});
    let directory = stated.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    stated[directory + 24..directory + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert_has(&refusal(&stated), &["`workbook size` limit"]);
}
