//! Receives problems from the Competitive Companion browser extension.

use std::io::Read;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use tiny_http::{Method, Request, Response, Server};

const MAX_BODY_MIB: usize = 16;
const EXTENSION_SCHEMES: [&str; 3] = ["chrome-extension", "moz-extension", "safari-web-extension"];

/// A problem page, as the extension describes it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    pub name: String,
    pub url: String,
    #[serde(default)]
    pub interactive: bool,
    /// In MB.
    pub memory_limit: Option<f64>,
    /// In milliseconds.
    pub time_limit: Option<f64>,
    pub tests: Vec<Test>,
    pub input: Option<Stream>,
    pub output: Option<Stream>,
    pub batch: Option<Batch>,
}

#[derive(Deserialize)]
pub struct Test {
    pub input: String,
    pub output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stream {
    /// Set where the judge uses a file in place of the standard stream.
    pub file_name: Option<String>,
}

/// The pages of one click: a single problem, or a whole contest.
#[derive(Default, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

/// A request that was turned down.
pub struct Refusal {
    status: u16,
    pub reason: String,
}

/// Listens on the loopback interface, and yields each request once it is answered: the extension
/// waits only half a second, so the answer cannot wait for the work.
pub fn listen(port: u16) -> Result<(SocketAddr, Receiver<Result<Page, Refusal>>)> {
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
        format!("cannot listen on port {port}; if another program uses it, try `--port 10043`")
    })?;
    let address = socket.local_addr()?;
    let server = Server::from_listener(socket, None).map_err(|error| anyhow!(error))?;
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        for mut request in server.incoming_requests() {
            let sender = sender.clone();
            // A thread each, so that a client that stalls holds up no other.
            thread::spawn(move || {
                let page = read_page(&mut request);
                let response = match &page {
                    Ok(_) => Response::from_string(""),
                    Err(no) => Response::from_string(&no.reason).with_status_code(no.status),
                };
                // A page counts even if its sender has stopped waiting.
                request.respond(response).ok();
                sender.send(page).ok();
            });
        }
    });
    Ok((address, receiver))
}

fn read_page(request: &mut Request) -> Result<Page, Refusal> {
    let refusal = |status, reason: &str| Refusal {
        status,
        reason: reason.into(),
    };
    let header = |name| {
        let header = request.headers().iter().find(|h| h.field.equiv(name));
        header.map(|header| header.value.as_str())
    };
    if *request.method() != Method::Post {
        return Err(refusal(405, "it is not a POST"));
    }
    if !header("Origin").is_none_or(is_extension) || !header("Host").is_some_and(is_loopback) {
        return Err(refusal(403, "it comes from a web page"));
    }
    // A page cannot send this type without a preflight request, which is refused above.
    if !header("Content-Type").is_some_and(|kind| kind.starts_with("application/json")) {
        return Err(refusal(415, "it is not marked as JSON"));
    }

    let limit = MAX_BODY_MIB << 20;
    let too_large = || refusal(413, &format!("it is larger than {MAX_BODY_MIB} MiB"));
    if request.body_length().is_some_and(|length| length > limit) {
        return Err(too_large());
    }
    let mut body = Vec::new();
    let mut reader = request.as_reader().take(limit as u64 + 1);
    let read = reader.read_to_end(&mut body);
    read.map_err(|error| refusal(400, &format!("it was cut short: {error}")))?;
    if body.len() > limit {
        return Err(too_large());
    }
    serde_json::from_slice(&body)
        .map_err(|error| refusal(400, &format!("it describes no problem: {error}")))
}

fn is_extension(origin: &str) -> bool {
    let parts = origin.split_once("://");
    parts.is_some_and(|(scheme, _)| EXTENSION_SCHEMES.contains(&scheme))
}

/// A site can point its own name at this machine, but the browser still sends that name.
fn is_loopback(host: &str) -> bool {
    matches!(host.split(':').next(), Some("localhost" | "127.0.0.1"))
}
