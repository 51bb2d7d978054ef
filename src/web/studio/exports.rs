//! The functions that `worker.js` calls. A message is JSON, which the worker writes into the inbox.

use std::cell::RefCell;
use std::panic;

use serde_json::json;

use super::Studio;
use crate::CountingAllocator;
use crate::host::browser;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static STUDIO: RefCell<Studio> = {
        // A panic ends the worker, and this is its last word.
        panic::set_hook(Box::new(|info| browser::send(&json!({ "panic": info.to_string() }).to_string())));
        RefCell::new(Studio::new())
    };
}

/// Makes room for a message of so many bytes, and tells where.
#[unsafe(no_mangle)]
extern "C" fn heterodox_inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Deals with the message in the inbox.
#[unsafe(no_mangle)]
extern "C" fn heterodox_receive() {
    STUDIO.with_borrow_mut(|studio| studio.receive(&INBOX.take()));
}

/// Does what is due, and gives the milliseconds until the next call.
#[unsafe(no_mangle)]
extern "C" fn heterodox_attend() -> u32 {
    STUDIO.with_borrow_mut(Studio::attend).as_millis() as u32
}
