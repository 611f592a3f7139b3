//! proconio's panics, turned into this crate's one line.
//!
//! proconio parses the tokens itself and panics on a bad one. A panic hook keeps that panic quiet
//! and stores its complaint. The reader knows the line, so it reports the complaint when the
//! unwinding reaches it.

// proconio itself needs Rust 1.70.
#![allow(clippy::incompatible_msrv)]

use super::ahead::Tokens;
use super::error::{quote, ErrorKind};
use crate::exit::{at_exit, mark_failed, quit, report, FAILED};
use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::Once;
use std::{panic, thread};

/// This crate has read from standard input.
static STDIN_OPENED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static COMPLAINT: RefCell<Complaint> = RefCell::default();
}

/// What proconio did not accept, until it is reported.
#[derive(Default)]
struct Complaint(Option<ErrorKind>);

/// If the thread ends and no reader was dropped, only the line number is lost.
impl Drop for Complaint {
    fn drop(&mut self) {
        refuse_two_buffers();
        if let Some(kind) = &self.0 {
            report("error", kind);
        }
    }
}

/// Reports the complaint about the last of these tokens, if there is one.
fn report_complaint(tokens: &Tokens) {
    let (last, mut kind) = (tokens.last(), None);
    let _ = COMPLAINT.try_with(|complaint| kind = complaint.borrow_mut().0.take());
    if let Some(ErrorKind::End(expected) | ErrorKind::Unexpected { expected, .. }) = kind {
        report("error", tokens.unexpected(last, &expected));
    }
}

/// Called when a reader is dropped. The tokens pass by value, so that the reader's address is
/// never taken and its cursor can stay in a register.
#[inline(never)]
pub(super) fn after_reader(tokens: Tokens) -> Tokens {
    if tokens.lent && thread::panicking() {
        report_complaint(&tokens);
    }
    tokens
}

/// Called when a panic leaves `input!`.
#[cold]
pub(super) fn after_macro(tokens: &Tokens) {
    report_complaint(tokens);
    // The panic came from the solution's own parser, or from a build that runs no hook.
    if !FAILED.load(SeqCst) {
        mark_failed();
        let error = tokens.unexpected(tokens.last(), "a value that input! can use");
        report("error", error);
    }
}

/// Installs the panic hook, once.
#[cold]
pub(super) fn watch_panics() {
    static HOOK: Once = Once::new();

    // std forbids a new hook during a panic.
    if thread::panicking() {
        return;
    }
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            refuse_two_buffers();
            let text = panic.payload().downcast_ref::<String>();
            if let Some(kind) = text.and_then(|text| understand(text)) {
                mark_failed();
                // If the thread is ending already, the complaint is dropped and so reported here.
                let complaint = Complaint(Some(kind));
                let _ = COMPLAINT.try_with(|slot| slot.replace(complaint));
                // Nothing will be dropped, so it is now or never.
                #[cfg(panic = "abort")]
                {
                    COMPLAINT.with(RefCell::take);
                    quit(true);
                }
            } else if !FAILED.load(SeqCst) {
                // After a failure, a thread's `join().unwrap()` would only add panic text.
                usual(panic);
            }
        }));
    });
}

/// Called before this crate's first read of standard input.
pub(super) fn watch_stdin() {
    STDIN_OPENED.store(true, SeqCst);
    refuse_two_buffers();
    watch_panics();
    // Once it is used, the thread-local is dropped when the thread ends.
    let _ = COMPLAINT.try_with(|_| ());
    // Another thread may read later, or end the program.
    at_exit(refuse_two_buffers);
}

/// proconio's own `input!` without `from` has a buffer of its own, so each of the two misses what
/// the other has read ahead. It gives no sign when it starts, but it soon runs out of input and
/// panics. If it does not, this is called when the thread or the program ends.
extern "C" fn refuse_two_buffers() {
    if proconio::STDIN_SOURCE.get().is_some() && STDIN_OPENED.swap(false, SeqCst) {
        report(
            "error",
            "proconio and judge-io both read standard input: \
             import input and is_stdin_empty from judge_io, not from proconio",
        );
        mark_failed();
        quit(true);
    }
}

/// What was wrong, if `text` is one of proconio 0.5's panics over its input.
fn understand(text: &str) -> Option<ErrorKind> {
    if text.starts_with("failed to get the next token") {
        return Some(ErrorKind::End("a token".into()));
    }
    let (expected, found) = match text.strip_prefix("attempted to read the value ") {
        Some(rest) => ("a number counted from 1", rest.split(' ').next()?),
        None => {
            let rest = text.strip_prefix("failed to parse the input `")?;
            let (found, rest) = rest.split_once("` to the value of type `")?;
            (rest.split('`').next()?, found)
        }
    };
    let (expected, found) = (expected.into(), quote(found.as_bytes()));
    Some(ErrorKind::Unexpected { expected, found })
}
