//! Sample files, without what editors add to them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::process::launch;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub fn read_clean(path: &Path) -> Result<Vec<u8>> {
    let read = || cleaned(&fs::read(path)?);
    read().with_context(|| cannot_read(path))
}

/// The file for a solution's stdin: `path`, or a copy at `spare` without its byte-order mark.
/// Line ends stay as they are, since real judges send CRLF too.
pub fn as_input(path: &Path, spare: PathBuf) -> Result<PathBuf> {
    let prepare = || {
        let (mut file, mut start) = (File::open(path)?, Vec::new());
        let length = BYTE_ORDER_MARK.len() as u64;
        file.by_ref().take(length).read_to_end(&mut start)?;
        if without_mark(&start)?.len() == start.len() {
            return Ok(path.to_owned());
        }
        io::copy(&mut file, &mut launch::create_anew(&spare)?)?;
        anyhow::Ok(spare)
    };
    prepare().with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// The text without a byte-order mark, a final Ctrl-Z, and CRs.
pub fn cleaned(bytes: &[u8]) -> Result<Vec<u8>> {
    let text = without_mark(bytes)?;
    Ok(with_line_feeds(text.strip_suffix(b"\x1A").unwrap_or(text)))
}

pub fn without_mark(bytes: &[u8]) -> Result<&[u8]> {
    let is_utf16 = bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF");
    ensure!(!is_utf16, "it is UTF-16: save it as UTF-8");
    Ok(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes))
}

pub fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    if !text.contains(&b'\r') {
        return text.to_vec();
    }
    let mut pieces = text.split(|&byte| byte == b'\r');
    let mut clean = pieces.next().unwrap_or_default().to_vec();
    for piece in pieces {
        clean.push(b'\n');
        clean.extend_from_slice(piece.strip_prefix(b"\n").unwrap_or(piece));
    }
    clean
}
