//! A file of CSV or TSV, a workbook or a tree, as rows of cells that know their places.

mod archive;
mod delimited;
mod file;
mod folder;
mod formats;
mod grid;
mod objects;
mod opendocument;
mod page;
mod preamble;
mod request;
pub mod rows;
mod sheet;
mod workbook;

pub use delimited::read as delimited;
pub use file::{Loaded, load};
pub use folder::files_in;
pub use objects::objects;
pub use preamble::are_types;
pub use request::{KEY, KEY_HELP, Keys, Request, SPARE_KEY, Shaped, check_text, is_named};
pub use sheet::{Aside, Cell, Column, Place, Row, Sheet, TOTALS};
pub use workbook::Workbook;

use super::cell::Content;
use sheet::address;
