//! The playground in a web worker: the functions that `site/worker.js` calls.
//!
//! The script and this module share one buffer. The script asks for room in it, writes a request
//! there, calls [`answer`], and reads the answer from the same buffer. No pointer is followed here.
#![expect(
    unsafe_code,
    reason = "imports and exports of WebAssembly are declared with `unsafe`"
)]

use std::cell::RefCell;

use crate::api::{self, Route};
use crate::refusal::{Refusal, Result};
use crate::search::Search;
use crate::{Limits, Watch};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

// SAFETY: the script gives a function of this signature, which touches no memory.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// A clock that never runs backward.
    safe fn milliseconds() -> f64;
}

/// Gives the buffer `length` bytes, of which the first stay as they are, and returns its address.
// SAFETY: nothing else in the module has the name of this function, or of the two below.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn buffer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Replaces the request in the buffer with its answer, or else with a refusal and returns false.
#[unsafe(no_mangle)]
extern "C" fn answer() -> bool {
    let answer = respond(&String::from_utf8_lossy(&BUFFER.take()));
    let granted = answer.is_ok();
    BUFFER.set(answer.unwrap_or_else(|refusal| refusal.to_string().into()));
    granted
}

/// A message is a line such as `cover/act`, and then the request.
fn respond(message: &str) -> Result<Vec<u8>> {
    let (path, request) = message.split_once('\n').ok_or(Refusal::NotFound)?;
    let (view, route) = path.split_once('/').ok_or(Refusal::NotFound)?;
    let route = Route::named(route)?;
    if request.len() > route.most_bytes() {
        return Err(Refusal::TooLong(route.most_bytes()));
    }
    let limits = Limits::default();
    let deadline = milliseconds() + 1000.0 * limits.time.as_secs_f64();
    let watch = Watch::new().until(move || milliseconds() >= deadline);
    api::answer(view, route, request.as_bytes(), &Search { watch, limits })
}
