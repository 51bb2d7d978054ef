//! Where the studio's games lie: in the browser's storage, under `game:N`, `closed:N` and `changed:N`.
//!
//! A worker cannot reach that storage, so it has a copy. The page keeps the copy up to date, and
//! stores each change that is made to it: see `web/studio/mirror.js`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use serde_json::json;

use super::browser;
use crate::kernel::Result;

thread_local! {
    static ENTRIES: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
}

/// Notes what the storage now holds under a key.
pub fn mirror(key: String, text: Option<String>) {
    ENTRIES.with_borrow_mut(|entries| match text {
        Some(text) => entries.insert(key, text),
        None => entries.remove(&key),
    });
}

pub(super) fn get(part: &str, id: impl Display) -> Option<String> {
    ENTRIES.with_borrow(|entries| entries.get(&format!("{part}:{id}")).cloned())
}

/// What follows the colon in each key of a part.
pub(super) fn keys(part: &str) -> Vec<String> {
    let rest = |key: &String| Some(key.strip_prefix(part)?.strip_prefix(':')?.to_owned());
    ENTRIES.with_borrow(|entries| entries.keys().filter_map(rest).collect())
}

pub(super) fn set(part: &str, id: impl Display, text: Option<&str>) {
    let key = format!("{part}:{id}");
    browser::send(&json!({ "keep": key, "text": text }).to_string());
    mirror(key, text.map(Into::into));
}

pub struct Shelf;

/// Tabs share their games. The page refuses a change that was made to an outdated copy.
pub struct Lock;

impl Shelf {
    pub fn open() -> Result<Self> {
        Ok(Self)
    }

    pub fn name(&self) -> String {
        String::new()
    }

    pub fn place(&self, id: u32) -> String {
        format!("game {id}")
    }

    pub fn ids(&self) -> Vec<u32> {
        keys("game").iter().filter_map(|id| id.parse().ok()).collect()
    }

    pub fn read(&self, id: u32) -> Result<Option<String>> {
        Ok(get("game", id))
    }

    pub fn write(&self, id: u32, text: &str) -> Result<()> {
        set("game", id, Some(text));
        Ok(())
    }

    pub fn remove(&self, id: u32) -> Result<()> {
        for part in ["game", "changed", "closed", "test", "snapshot"] {
            set(part, id, None);
        }
        Ok(())
    }

    pub fn is_closed(&self, id: u32) -> bool {
        get("closed", id).is_some()
    }

    pub fn set_closed(&self, id: u32, is_closed: bool) -> Result<()> {
        set("closed", id, is_closed.then_some(""));
        Ok(())
    }

    pub fn changed(&self, id: u32) -> Option<Duration> {
        Duration::try_from_secs_f64(get("changed", id)?.parse().ok()?).ok()
    }

    pub fn lock(&self, _: u32) -> Result<Option<Lock>> {
        Ok(Some(Lock))
    }
}
