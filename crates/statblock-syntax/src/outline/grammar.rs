//! Whether a text has the structure of TOML, in the judgement of the parser that `toml` uses.

use toml_parser::decoder::Encoding;
use toml_parser::parser::{EventReceiver, ValidateWhitespace, parse_document};
use toml_parser::{ErrorSink, ParseError, Source, Span};

use crate::limits::VALUE_NESTING;

/// The description of the fault of nesting past [`VALUE_NESTING`].
pub const TOO_DEEP: &str = "nested too deeply";

/// The `toml` crate's errors leave out where an unclosed bracket was opened, so its parser is asked.
pub fn first_fault(text: &str) -> Option<ParseError> {
    let (source, mut fault, mut nesting) = (Source::new(text), None, Nesting::default());
    let mut checked = ValidateWhitespace::new(&mut nesting, source);
    parse_document(&source.lex().into_vec(), &mut checked, &mut fault);
    fault
}

/// Stops the parser at the limit, with a fault that can be told from the parser's own.
#[derive(Default)]
struct Nesting {
    open_brackets: usize,
    dots_in_key: usize,
}

impl Nesting {
    fn open(&mut self, bracket: Span, faults: &mut dyn ErrorSink) -> bool {
        self.open_brackets += 1;
        is_within_limit(self.open_brackets, bracket, faults)
    }

    fn close(&mut self) {
        self.open_brackets = self.open_brackets.saturating_sub(1);
    }
}

fn is_within_limit(depth: usize, span: Span, faults: &mut dyn ErrorSink) -> bool {
    if depth > VALUE_NESTING.max {
        faults.report_error(ParseError::new(TOO_DEEP).with_unexpected(span));
    }
    depth <= VALUE_NESTING.max
}

impl EventReceiver for Nesting {
    fn inline_table_open(&mut self, span: Span, faults: &mut dyn ErrorSink) -> bool {
        self.open(span, faults)
    }

    fn array_open(&mut self, span: Span, faults: &mut dyn ErrorSink) -> bool {
        self.open(span, faults)
    }

    fn inline_table_close(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.close();
    }

    fn array_close(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.close();
    }

    fn simple_key(&mut self, span: Span, _: Option<Encoding>, faults: &mut dyn ErrorSink) {
        is_within_limit(self.dots_in_key, span, faults);
    }

    fn key_sep(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.dots_in_key += 1;
    }

    fn key_val_sep(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.dots_in_key = 0;
    }

    fn newline(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.dots_in_key = 0;
    }
}
