//! The protocol's frames on two streams of bytes.
//!
//! The transport of `lsp-server` ends at the first message that isn't strict JSON. An editor sends
//! such a message whenever a buffer holds half of a surrogate pair.

use std::io::{self, BufRead, Read, Write};
use std::thread;

use lsp_server::{Connection, Message, Notification};
use lsp_types::{MessageType, Notification as _, ShowMessageNotification, ShowMessageParams};

/// Serves an editor that writes to `input` and reads `output`, until it says to exit.
///
/// # Errors
/// If the editor breaks the protocol, or goes away without asking for a shutdown.
pub fn serve_streams(
    mut input: impl BufRead + Send + 'static,
    mut output: impl Write + Send + 'static,
) -> io::Result<()> {
    let (connection, Connection { sender, receiver }) = Connection::memory();
    let to_editor = connection.sender.clone();
    let writer =
        thread::spawn(move || receiver.iter().try_for_each(|sent| sent.write(&mut output)));
    let (report_failure, failure) = std::sync::mpsc::channel();
    // It may wait for ever after the server has ended, so it is never joined.
    thread::spawn(move || {
        let outcome = loop {
            match read_frame(&mut input).map(|frame| frame.map(|frame| decode(&frame))) {
                Ok(Some(Ok(message))) => {
                    let is_exit =
                        matches!(&message, Message::Notification(note) if note.method == "exit");
                    if sender.send(message).is_err() || is_exit {
                        break Ok(());
                    }
                }
                Ok(Some(Err(cause))) => _ = to_editor.send(unreadable(&cause)),
                Ok(None) => break Ok(()),
                Err(cause) => break Err(cause),
            }
        };
        _ = report_failure.send(outcome);
    });
    let served = crate::serve(connection);
    // What stopped the reading is the reason why the server found the editor gone.
    failure.try_recv().unwrap_or(Ok(())).and(served)?;
    writer.join().map_err(|_| io::Error::other("the thread that writes to the editor failed"))?
}

/// The content of the next frame, unless the stream has ended.
fn read_frame(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut header = String::new();
        if input.read_line(&mut header)? == 0 {
            return Ok(None);
        }
        match header.trim_end().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = value.trim().parse::<u64>().ok();
            }
            Some(_) => {}
            None => break,
        }
    }
    let length = length.ok_or_else(|| io::Error::other("a message has no `Content-Length`"))?;
    let mut content = Vec::new();
    input.take(length).read_to_end(&mut content)?;
    Ok((content.len() as u64 == length).then_some(content))
}

fn decode(content: &[u8]) -> serde_json::Result<Message> {
    let text = String::from_utf8_lossy(content);
    serde_json::from_str(&text).or_else(|_| serde_json::from_str(&without_lone_surrogates(&text)))
}

/// JSON with U+FFFD for each escaped half of a pair. Both are one unit wide, so no position moves.
fn without_lone_surrogates(mut json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut mended = String::new();
    while let Some(backslash) = json.find('\\') {
        mended += &json[..backslash];
        json = &json[backslash..];
        let (kept, replacement) = match (unit(json), json.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, None),
            (Some(0xD800..=0xDFFF), _) => (6, Some("\\ufffd")),
            _ => (json.ceil_char_boundary(2), None),
        };
        mended += replacement.unwrap_or(&json[..kept]);
        json = &json[kept..];
    }
    mended + json
}

fn unreadable(cause: &serde_json::Error) -> Message {
    let message = format!("statblock: a message from the editor was unreadable: {cause}");
    let params = ShowMessageParams { kind: MessageType::Warning, message };
    Notification::new(ShowMessageNotification::METHOD.to_string(), params).into()
}
